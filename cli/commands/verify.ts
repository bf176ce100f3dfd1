import type { KeyObject } from "node:crypto";
import { limits } from "../../contracts/limits.js";
import { Refusal } from "../../contracts/refusal.js";
import { type Exit, exit } from "../exit.js";
import { readText, readTextIfPresent } from "../files/read.js";
import { driftOf, type Finding } from "../gate/drift.js";
import { annotate, summarise, writesSummary } from "../gate/github.js";
import { type Places, STDIN } from "../gate/places.js";
import { selectBriefs } from "../gate/selection.js";
import { type Attested, readSignOff } from "../gate/sign-off-file.js";
import { isSignedBy, publicKeysOf } from "../gate/signature.js";
import type { Flags, Invocation } from "../invocation.js";
import { type Line, styled } from "../output.js";

interface Verdict {
  brief: string;
  ok: boolean;
  prd: { path: string; digest: string } | null;
  confirmation: Attested["confirmation"];
  model_took_part: boolean;
  signature_checked: boolean;
  problems: Finding[];
}

function shortfalls(places: Places, signOff: Attested, flags: Flags, keys: KeyObject[]): Finding[] {
  const { confirmation, signature } = signOff;
  const checks: [code: string, fails: boolean, message: string][] = [
    ["no_signer", signOff.signers.length === 0, "names no signer."],
    [
      "not_confirmed",
      confirmation === null,
      `waits for the owner. Put "confirm: ${signOff.prd.digest}" in ${places.answers}.`,
    ],
    [
      "owner_required",
      flags.on("require-owner") && confirmation === "waived",
      "says that the owner's confirmation was waived.",
    ],
    ["model_required", flags.on("require-model") && !signOff.model_took_part, "says that no model took part."],
    [
      "bad_signature",
      keys.length > 0 && !keys.some((key) => isSignedBy(signOff, key)),
      signature ? "was not signed with this key, or has been altered since." : "carries no signature.",
    ],
  ];
  const file = places.signOff;
  return checks
    .filter(([, fails]) => fails)
    .map(([code, , message]) => ({ code, file, message: `${file} ${message}` }));
}

async function briefText({ brief }: Places): Promise<string> {
  // A brief of any size is its own text in UTF-32 at most.
  const maxBytes = 4 * limits.brief_bytes;
  const text = brief === STDIN ? await readText(brief, maxBytes) : readTextIfPresent(brief, maxBytes);
  if (text === null) throw new Refusal("invalid_input", `Cannot read ${brief}: there is no such file. Check the path.`);
  return text;
}

async function verdictOf(places: Places, flags: Flags, keys: KeyObject[]): Promise<Verdict> {
  const text = await briefText(places);
  const found = readSignOff(places.signOff);
  const common = { brief: places.brief, signature_checked: keys.length > 0 };
  if (found.state !== "read") {
    const problem =
      found.state === "missing"
        ? {
            code: "not_signed",
            file: places.brief,
            message: `${places.brief} has no sign-off: ${places.signOff} is missing.`,
          }
        : { code: "sign_off_damaged", file: places.signOff, message: found.message };
    return { ...common, ok: false, prd: null, confirmation: null, model_took_part: false, problems: [problem] };
  }
  const { signOff } = found;
  const problems = [...(await driftOf(places, text, signOff)), ...shortfalls(places, signOff, flags, keys)];
  const { confirmation, model_took_part } = signOff;
  const prd = { path: places.prd, digest: signOff.prd.digest };
  return { ...common, ok: problems.length === 0, prd, confirmation, model_took_part, problems };
}

function how({ confirmation, model_took_part, signature_checked }: Verdict): string {
  const owner = confirmation === "owner" ? "confirmed by the owner" : "confirmation waived";
  return [owner, !model_took_part && "no model took part", signature_checked && "signature good"]
    .filter(Boolean)
    .join("; ");
}

function linesOf(verdict: Verdict): Line[] {
  if (verdict.ok) return [[styled("green", "ok"), `      ${verdict.brief} (${how(verdict)})`]];
  return [
    [styled("red", "FAILED"), `  ${verdict.brief}`],
    ...verdict.problems.map(({ message }) => `        ${message}`),
  ];
}

async function summaryOf(verdicts: Verdict[]): Promise<string> {
  const { inComment, codeInComment } = await import("../../documents/comment-text.js");
  const rows = verdicts.map((verdict) => {
    const said = verdict.ok ? `signed (${how(verdict)})` : verdict.problems.map(({ message }) => message).join(" ");
    return `- ${codeInComment(verdict.brief)}: ${verdict.ok ? "" : "**not signed.** "}${inComment(said)}`;
  });
  return `## Colloquy: verify\n\n${rows.join("\n") || "No brief has changed."}`;
}

export async function run(cli: Invocation): Promise<Exit> {
  const { flags, out } = cli;
  const keys = publicKeysOf(cli);
  const { briefs, several } = await selectBriefs(cli, [flags.text("config") ?? "colloquy.yaml"]);
  const verdicts: Verdict[] = [];
  for (const places of briefs) verdicts.push(await verdictOf(places, flags, keys));

  const ok = verdicts.every((verdict) => verdict.ok);
  const problems = verdicts.flatMap((verdict) => verdict.problems);
  annotate(
    cli,
    problems.map(({ file, message }) => ({ level: "error", file, title: "Not signed off", message })),
  );
  if (writesSummary(cli)) summarise(cli, await summaryOf(verdicts));
  const closing = ok
    ? []
    : ["", "Next: restore what changed, or run `colloquy review` on each brief that failed and commit its files."];
  const lines = briefs.length === 0 ? ["No brief has changed."] : [...verdicts.flatMap(linesOf), ...closing];
  out.result(several ? { ok, briefs: verdicts } : verdicts[0], lines);
  return ok ? exit.done : exit.refused;
}
