import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { Refusal } from "../../contracts/refusal.js";
import { causeOf } from "./read.js";

/** Afterwards the file is wholly old or wholly new, whatever happens meanwhile. A link and a file's mode are kept. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o666): void {
  let draft: string | undefined;
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) {
      // A pipe or a device cannot be replaced.
      fs.writeFileSync(path, content);
      return;
    }
    const target = stats ? fs.realpathSync(path) : path;
    fs.mkdirSync(dirname(target), { recursive: true });
    draft = join(dirname(target), `.${basename(target).slice(0, 60)}.${randomBytes(4).toString("hex")}.tmp`);
    fs.writeFileSync(draft, content, { flag: "wx", flush: true, mode: stats?.mode ?? mode });
    fs.renameSync(draft, target);
  } catch (error) {
    if (draft) fs.rmSync(draft, { force: true });
    throw new Refusal("unavailable", `Cannot write ${path}: ${causeOf(error)}.`);
  }
}
