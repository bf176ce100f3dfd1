import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export type Env = Record<string, string | undefined>;

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function programName(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}

export function findOnPath(name: string, env: Env): string | undefined {
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, programName(name)))
    .find(isProgram);
}

export function cacheFolder(env: Env): string {
  const home = env.HOME ?? homedir();
  const usual = process.platform === "darwin" ? join(home, "Library", "Caches") : join(home, ".cache");
  return join(env.XDG_CACHE_HOME || env.LOCALAPPDATA || usual, "colloquy");
}

export function findConda(env: Env): string | undefined {
  return ["micromamba", "mamba", "conda"].map((name) => findOnPath(name, env)).find(Boolean);
}

/** Installs one conda-forge package, and no other channel's, in a folder of its own. */
export async function installFromCondaForge(conda: string, name: string, prefix: string, env: Env): Promise<void> {
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge", name];
  await promisify(execFile)(conda, args, { env, timeout: 600_000, maxBuffer: 64 * 1024 * 1024 });
}
