import type { ReviewTask, SeenQuestion } from "../../contracts/review-view.js";
import { quoteFinder } from "../../documents/quotes.js";
import type { Say } from "./check.js";
import type { VerdictDraft } from "./drafts.js";
import { decisionOf } from "./earlier.js";
import { isObligation } from "./prd/coverage.js";
import type { Reading } from "./text/reading.js";

type Task = Extract<ReviewTask, { kind: "sign_off" }>;

const NAMED_AT_MOST = 50;

export function signOff(task: Task, reading: Reading, prd: string, say: Say): VerdictDraft {
  const rows = new Map(task.coverage.map((row) => [row.requirement_id, row]));
  const holds = walker(prd);
  const lost: string[] = [];
  const unmapped: string[] = [];
  const sidelined: string[] = [];
  for (const passage of reading.passages) {
    const { id, text } = passage.requirement;
    const row = rows.get(id);
    // Once the verdict is certain, more searches of a long PRD would only cost time.
    if (lost.length < NAMED_AT_MOST && !holds(text)) lost.push(id);
    if (!row) unmapped.push(id);
    else if (row.status === "background" && row.question_id === null && isObligation(passage)) sidelined.push(id);
  }
  const decided = task.questions.filter((question) => question.status === "resolved" && decisionOf(question) !== null);
  const isShown = (question: SeenQuestion): boolean => holds(decisionOf(question) ?? "");
  const omitted = decided.filter((question) => !isShown(question)).map(({ id }) => id);

  const fault = (ids: string[], english: string, chinese: string): string[] =>
    ids.length === 0 ? [] : [`${say(english, chinese)}${ids.slice(0, NAMED_AT_MOST).join(", ")}${say(".", "。")}`];
  const faults = [
    ...fault(lost, "Restore the requirements whose text is missing from the PRD: ", "请补回 PRD 中缺失的需求原文："),
    ...fault(unmapped, "Map the requirements that the coverage leaves out: ", "请在覆盖表中补上："),
    ...fault(
      sidelined,
      "These say must or shall, so map them as covered and not as background: ",
      "以下是强制性需求，应标为已覆盖而非背景：",
    ),
    ...fault(omitted, "Restore the owner's decisions on: ", "请补回负责人对以下问题的决定："),
  ];
  const summary = say(
    `Checked by rule, with no model: the text and mapping of ${reading.passages.length} requirements, and ${decided.length} decisions. Meaning was not judged.`,
    `按规则核对（未使用模型）：${reading.passages.length} 条需求的原文与覆盖情况，以及 ${decided.length} 项决定。未判断语义。`,
  );
  const { artifact_digest } = task;
  if (faults.length === 0) return { verdict: "signed", artifact_digest, summary };
  return {
    verdict: "blocked",
    artifact_digest,
    summary,
    blocker_kind: "revision_request",
    blocker_question: faults.join(" "),
  };
}

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/** Looks for each text from where the last one was found, which is linear while the PRD keeps the brief's order. */
function walker(prd: string): (text: string) => boolean {
  const find = quoteFinder(prd);
  let line = 1;
  let letters: string | undefined;
  return (text) => {
    const found = find(text, line);
    line = found?.end_line ?? line;
    if (found) return true;
    // The PRD escapes markup and replaces control characters, and that loses no requirement.
    letters ??= lettersOf(prd);
    return letters.includes(lettersOf(text));
  };
}
