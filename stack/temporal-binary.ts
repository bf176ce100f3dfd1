import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Refusal } from "../contracts/refusal.js";
import {
  cacheFolder,
  type Env,
  findConda,
  findOnPath,
  installFromCondaForge,
  isProgram,
  programName,
} from "./programs.js";

/** Puts a Temporal binary somewhere in `folder`, and gives its path. */
export type TemporalSource = (folder: string, env: Env) => Promise<string>;

const cachedBinary = (env: Env): string => join(cacheFolder(env), programName("temporal"));

/** The binary that is already on this machine, if any. */
export function findTemporal(env: Env): string | undefined {
  const named = env.COLLOQUY_TEMPORAL_BIN;
  if (!named) return findOnPath("temporal", env) ?? [cachedBinary(env)].find(isProgram);
  if (isProgram(named)) return resolve(named);
  throw new Refusal(
    "invalid_config",
    `COLLOQUY_TEMPORAL_BIN is ${named}, which is not a program. Point it at the temporal binary, or unset it.`,
  );
}

export async function fromCondaForge(folder: string, env: Env): Promise<string> {
  const conda = findConda(env);
  if (!conda) throw new Error("no micromamba, mamba or conda on PATH");
  const prefix = join(folder, "conda");
  await installFromCondaForge(conda, "temporalio-cli", prefix, env);
  const found = ["bin", "Library/bin"].map((bin) => join(prefix, bin, programName("temporal"))).find(isProgram);
  if (!found) throw new Error("conda-forge's temporalio-cli holds no temporal binary");
  return found;
}

/** Finds the binary, or fetches it into the user's cache from the first source that works. */
export async function provideTemporal(env: Env, sources: TemporalSource[], onFetch?: () => void): Promise<string> {
  const found = findTemporal(env);
  if (found) return found;
  onFetch?.();
  const failures: string[] = [];
  for (const source of sources) {
    let draft: string | undefined;
    try {
      await mkdir(cacheFolder(env), { recursive: true });
      draft = await mkdtemp(join(cacheFolder(env), "fetching-"));
      // One static file, moved into place whole: a kill or a second process cannot leave half of it.
      await rename(await source(draft, env), cachedBinary(env));
      return cachedBinary(env);
    } catch (error) {
      failures.push((error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1) ?? "");
    } finally {
      if (draft) await rm(draft, { recursive: true, force: true });
    }
  }
  throw new Refusal(
    "unavailable",
    `Colloquy needs the Temporal CLI and could not fetch it (${failures.join("; ")}). ` +
      "Install it (`brew install temporal`, or see https://docs.temporal.io/cli) and put it on PATH or in " +
      "COLLOQUY_TEMPORAL_BIN, or set TEMPORAL_ADDRESS to a running server.",
  );
}
