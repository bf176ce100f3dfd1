import { statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { isOwnOutput, shown } from "./places.js";

/** The files that the patterns match from `dir`, but never Colloquy's own. `!pattern` leaves some out. */
export function matching(patterns: string[], dir: string): string[] {
  // A file's own name may hold brackets, as `app/[id]/spec.md` does.
  const isFile = (pattern: string): boolean => isRegularFile(resolve(dir, pattern));
  const globs = patterns.filter((pattern) => !isFile(pattern));
  const ignore = ["**/node_modules/**"];
  const found =
    globs.length === 0 ? [] : globSync(globs, { cwd: dir, absolute: true, ignore, followSymbolicLinks: false });
  const files = [
    ...patterns.filter(isFile).map((pattern) => resolve(dir, pattern)),
    ...found.filter((path) => !isOwnOutput(path)),
  ];
  return [...new Set(files.map((path) => shown(resolve(path))))].sort();
}

function isRegularFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
