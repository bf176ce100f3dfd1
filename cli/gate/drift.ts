import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../contracts/digest.js";
import { Refusal } from "../../contracts/refusal.js";
import { normaliseText } from "../../documents/decode.js";
import { readTextIfPresent } from "../files/read.js";
import type { Places } from "./places.js";
import { type Attested, MAX_OUTPUT_BYTES } from "./sign-off-file.js";

export interface Finding {
  code: string;
  /** The file at fault. */
  file: string;
  message: string;
}

function changed(code: string, file: string, what: string): Finding {
  return { code, file, message: `${file} ${what} since the sign-off.` };
}

/** Most files are byte for byte as they were signed, and need no decoding. */
function isUntouched(file: string, digest: string | null): boolean {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_OUTPUT_BYTES && sha256(readFileSync(file)) === digest;
  } catch {
    return false;
  }
}

/** Checks one file against its digest, then by `isSame`. A file that cannot be read any more has changed too. */
async function checked(
  code: string,
  file: string,
  digest: string | null,
  isSame?: (text: string | null) => Promise<boolean>,
): Promise<Finding[]> {
  if (isUntouched(file, digest)) return [];
  try {
    const text = readTextIfPresent(file, MAX_OUTPUT_BYTES);
    const holds = (text === null ? null : sha256(text)) === digest || (await isSame?.(text));
    return holds ? [] : [changed(code, file, text === null ? "has gone" : "has changed")];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [{ code, file, message: error.message }];
  }
}

async function holdsDecisions(text: string | null, file: string, { decisions }: Attested): Promise<boolean> {
  const [{ parseAnswers }, { decisionsDigest, decisionsOf }] = await Promise.all([
    import("../../documents/answers/parse.js"),
    import("../../documents/answers/decisions.js"),
  ]);
  return decisionsDigest(decisionsOf(parseAnswers(text ?? "", file))).digest === decisions.digest;
}

/** Every file that is no longer as it was signed. Encodings and line ends do not count, nor do comments among the answers. */
export async function driftOf(places: Places, briefText: string, signOff: Attested): Promise<Finding[]> {
  const findings = await Promise.all([
    sha256(normaliseText(briefText)) === signOff.brief.digest
      ? []
      : [changed("brief_changed", places.brief, "has changed")],
    ...signOff.context.map(({ path, digest }) => checked("context_changed", join(places.home, path), digest)),
    checked("answers_changed", places.answers, signOff.decisions.file_digest, (text) =>
      holdsDecisions(text, places.answers, signOff),
    ),
    checked("prd_changed", places.prd, signOff.prd.digest),
  ]);
  return findings.flat();
}
