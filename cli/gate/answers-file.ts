import { existsSync, readFileSync } from "node:fs";
import { sha256 } from "../../contracts/digest.js";
import type { Dossier } from "../../contracts/discussion.js";
import { Refusal } from "../../contracts/refusal.js";
import type { FiledEntry } from "../../contracts/requests.js";
import type { SignOff } from "../../contracts/sign-off-file.js";
import { confirmationOf, decisionsDigest, decisionsOf, filedEntries } from "../../documents/answers/decisions.js";
import { answersFault, type ParsedAnswers, parseAnswers } from "../../documents/answers/parse.js";
import { newAnswersFile, updatedAnswers } from "../../documents/answers/update.js";
import { readTextIfPresent } from "../files/read.js";
import { writeAtomically } from "../files/write.js";

export const MAX_ANSWERS_BYTES = 16 * 2 ** 20;

/** An answers file as it was read, whole and without a fault. */
export interface Answers {
  path: string;
  /** Null where there is no file yet. */
  parsed: ParsedAnswers | null;
  filed: FiledEntry[];
  lines: number[];
  confirm: string | undefined;
  decisions: SignOff["decisions"];
}

export function answersFrom(text: string | null, path: string): Answers {
  const parsed = text === null ? null : parseAnswers(text, path);
  const decisions = parsed ? decisionsOf(parsed) : [];
  const entries = filedEntries(decisions);
  return {
    path,
    parsed,
    filed: entries.map(({ filed }) => filed),
    lines: entries.map(({ line }) => line),
    confirm: parsed ? confirmationOf(parsed) : undefined,
    decisions: { ...decisionsDigest(decisions), file_digest: text === null ? null : sha256(text) },
  };
}

export function readAnswers(path: string): Answers {
  return answersFrom(readTextIfPresent(path, MAX_ANSWERS_BYTES), path);
}

/** Gives the ledger's refusal of an entry the entry's own file and line. */
export function located(error: unknown, { path, lines }: Answers): unknown {
  const fault = error instanceof Refusal ? error.errors[0] : undefined;
  const line = lines[Number(/^(?:answers|filed)\[(\d+)\]/.exec(fault?.path ?? "")?.[1])];
  return fault && line !== undefined ? answersFault(path, line, fault.message) : error;
}

/** With the line ends and byte-order mark that the file had. A legacy encoding cannot hold every question, and becomes UTF-8. */
function encodedLike(text: string, before: Buffer): Buffer {
  const bytes = before.toString("latin1").replaceAll("\0", "");
  const count = (ending: RegExp): number => bytes.match(ending)?.length ?? 0;
  const ending = count(/\r\n/g) > count(/(?<!\r)\n/g) ? "\r\n" : "\n";
  const ended = text.replaceAll("\n", ending);
  const mark = before.subarray(0, 4).toString("hex");
  if (/^fffe(?!0000)/.test(mark)) return Buffer.from(`\uFEFF${ended}`, "utf16le");
  if (mark.startsWith("feff")) return Buffer.from(`\uFEFF${ended}`, "utf16le").swap16();
  return Buffer.from(mark.startsWith("efbbbf") ? `\uFEFF${ended}` : ended);
}

/** Brings the file up to date with the ledger. `answers` must be fresh from the disk, and the ledger must have seen it. */
export function saveAnswers(answers: Answers, { questions, baseline }: Dossier): Answers {
  const { path, parsed } = answers;
  const text = updatedAnswers(parsed?.text.trim() ? parsed : newAnswersFile(path), questions, baseline);
  if (text === parsed?.text) return answers;
  let updated: Answers;
  try {
    updated = answersFrom(text, path);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Refusal(
      "invalid_answer",
      `${path} was left as it is, since adding to it would break its layout (${cause})`,
    );
  }
  writeAtomically(path, encodedLike(text, existsSync(path) ? readFileSync(path) : Buffer.alloc(0)));
  return updated;
}
