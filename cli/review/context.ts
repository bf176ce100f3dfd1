import { relative, resolve } from "node:path";
import { limits } from "../../contracts/limits.js";
import { Refusal } from "../../contracts/refusal.js";
import { readTextIfPresent } from "../files/read.js";
import { matching } from "../gate/globs.js";
import { badUsage, type Invocation } from "../invocation.js";

export interface ContextFile {
  path: string;
  text: string;
}

/** The files of --context. One that a pattern happens to match and that is not text is left out, with a word. */
export function readContext({ flags, out }: Invocation): ContextFile[] {
  const patterns = flags.list("context");
  const idle = patterns.find((pattern) => !pattern.startsWith("!") && matching([pattern], ".").length === 0);
  if (idle !== undefined)
    throw badUsage(`--context "${idle}" matches no file. Patterns start from the working folder.`);
  const written = ["ledger", "sarif", "answers", "signing-key"]
    .flatMap((flag) => flags.list(flag))
    .map((path) => resolve(path));
  const state = flags.text("state") ?? ".colloquy";
  const isNamed = (path: string): boolean => patterns.some((pattern) => resolve(pattern) === resolve(path));
  const isOurs = (path: string): boolean =>
    written.includes(resolve(path)) || (!relative(state, path).startsWith("..") && !isNamed(path));
  const paths = matching(patterns, ".").filter((path) => !isOurs(path));
  if (paths.length > limits.context_files) {
    throw new Refusal(
      "too_large",
      `--context matches ${paths.length} files, and the limit is ${limits.context_files}. Narrow it.`,
    );
  }
  let bytes = 0;
  return paths.flatMap((path) => {
    let text: string;
    try {
      text = readTextIfPresent(path, limits.context_bytes) ?? "";
    } catch (error) {
      if (isNamed(path) || !(error instanceof Refusal) || error.code === "too_large") throw error;
      out.note(`Left out of the context: ${error.message}`);
      return [];
    }
    bytes += Buffer.byteLength(text);
    if (bytes <= limits.context_bytes) return [{ path, text }];
    throw new Refusal(
      "too_large",
      `With ${path}, the context passes its limit of ${limits.context_bytes / 2 ** 20} MiB. Narrow --context.`,
    );
  });
}
