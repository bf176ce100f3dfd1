import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(...path: string[]) => any} */
export const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

/**
 * Runs a program in the checkout, and ends this script if it fails. Its output goes to stderr: stdout is for `--json`.
 * @type {(command: string, args: string[], options?: import("node:child_process").SpawnSyncOptions) => void}
 */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** @type {(packageName: string, bin: string, args: string[]) => void} */
export function runTool(packageName, bin, args) {
  const script = readJson("node_modules", packageName, "package.json").bin[bin];
  run(process.execPath, [join(root, "node_modules", packageName, script), ...args]);
}
