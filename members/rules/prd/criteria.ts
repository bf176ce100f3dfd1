import { cellsOf } from "../../../documents/markers.js";
import { quoteKey } from "../../../documents/quotes.js";
import type { Say } from "../check.js";
import { statesAcceptance } from "../checks/missing-acceptance.js";
import { decisionOf } from "../earlier.js";
import { hasHan, phrases } from "../text/patterns.js";
import { quantitiesOf } from "../text/quantities.js";
import type { Passage } from "../text/reading.js";
import type { Sentence } from "../text/sentences.js";
import { EXCLUDES, NARRATES, OBLIGES } from "../text/stance.js";
import { overrides } from "./overrides.js";
import type { Tie } from "./ties.js";

/** It cannot be read without the sentence before it. */
const CONTINUES =
  /^(?:(?:otherwise|it|its|they|that|this|these|those|then|also|e\.?g|example|for example|if it|if they|if not|after that)\b|否则|其中|此时|例如)/i;
const BEHAVES = phrases(
  "can(?:not)?|may|never|only|always|will be able|if|when|until|unless|each|every",
  "不能|不可|可以|支持|允许|如果|每|仅|只|自动|[时后]，",
);
const NAMES_NO_BEHAVIOUR = /^as an? .{1,60}?,? I want|^(?:we want|our goal|the goal|note)|^作为.{1,20}我(?:希望|想)/i;

function isTestable(sentence: Sentence): boolean {
  const { prose, requirement } = sentence;
  if (statesAcceptance(sentence)) return true;
  if (/[?？]$/.test(prose) || NARRATES.test(prose) || EXCLUDES.test(prose) || NAMES_NO_BEHAVIOUR.test(prose))
    return false;
  if (OBLIGES.test(prose) || requirement.own_id !== null || requirement.kind === "table_row") return true;
  const isStatement = /^[A-Z\u4e00-\u9fff].{12,}[.。]$/.test(prose);
  return quantitiesOf(prose).length > 0 || (isStatement && (requirement.kind === "list_item" || BEHAVES.test(prose)));
}

function worded({ text, requirement }: Sentence): string {
  if (requirement.kind !== "table_row") return text;
  const cells = cellsOf(text);
  const names = cellsOf(requirement.table_header ?? "");
  if (requirement.text.includes("\n"))
    return requirement.text
      .split("\n")
      .map(cellsOf)
      .reduce((row, line) => row.map((cell, at) => `${cell} ${line[at] ?? ""}`.trim()))
      .map((cell, at) => `${names[at] ?? ""}: ${cell}`)
      .join("; ");
  if (cells.length <= 2 || names.length !== cells.length) return cells.join(": ");
  return cells.flatMap((cell, at) => (cell === "" ? [] : `${names[at]}: ${cell}`)).join("; ");
}

/** What the owner made of the words, set beside them, so that nobody tests against a blank or a losing figure. */
function noteOn({ question }: Tie, say: Say): string[] {
  const decision = decisionOf(question);
  if (decision !== null) {
    const short = decision.length > 300 ? question.id : decision.replace(/[.。]$/, "");
    return [
      question.resolution?.resolution === "assumption"
        ? say(`assumed: ${short}`, `假设：${short}`)
        : say(`decided: ${short}`, `已决定：${short}`),
    ];
  }
  const unsettled = question.status === "open" || question.resolution?.resolution === "deferred";
  return unsettled && question.priority !== "p3"
    ? [say(`not settled: ${question.id}`, `尚未确定：${question.id}`)]
    : [];
}

/** The passage's testable statements in the brief's own words, since rules must invent no behaviour. */
export function criteriaOf({ sentences, requirement }: Passage, ties: Tie[], say: Say): string[] {
  const groups: Sentence[][] = [];
  for (const sentence of sentences) {
    const last = groups.at(-1);
    if (last && last.length < 4 && CONTINUES.test(sentence.prose)) last.push(sentence);
    else groups.push([sentence]);
  }
  return groups.flatMap((group) => {
    const text = group.map(worded).join(hasHan(requirement.text) ? "" : " ");
    const key = ties.length > 0 ? quoteKey(group.map((sentence) => sentence.text).join(" ")) : "";
    const own = ties.filter(
      ({ anchor, question }) => question.rule !== "missing-acceptance" && key.includes(quoteKey(anchor.quote)),
    );
    // A sentence that only introduces a list is tested through the list.
    if (/[:：]$/.test(text) || own.some(overrides) || !(own.length > 0 || group.some(isTestable))) return [];
    const notes = [...new Set(own.flatMap((tie) => noteOn(tie, say)))];
    const heading = requirement.section.at(-1);
    const lacksSubject = /^(?:should|must|shall|can|it|this)\b/i.test(text) && heading !== undefined;
    return [
      (lacksSubject ? `${heading}: ` : "") +
        text +
        (notes.length > 0 ? say(` (${notes.join("; ")})`, `（${notes.join("；")}）`) : ""),
    ];
  });
}
