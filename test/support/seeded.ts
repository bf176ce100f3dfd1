import { createHash } from "node:crypto";

/** Numbers in [0, 1) that depend only on the names given. */
export function seeded(...names: unknown[]) {
  let count = 0;
  return () =>
    createHash("sha256")
      .update(JSON.stringify([names, count++]))
      .digest()
      .readUInt32BE() /
    2 ** 32;
}
