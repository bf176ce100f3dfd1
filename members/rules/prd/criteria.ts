import { cellsOf } from "../../../documents/markers.js";
import { quoteKey } from "../../../documents/quotes.js";
import type { Say } from "../check.js";
import { decisionOf } from "../earlier.js";
import { hasHan } from "../text/patterns.js";
import type { Passage } from "../text/reading.js";
import { type Sentence, withoutLinks } from "../text/sentences.js";
import { overrides } from "./overrides.js";
import { testableIn } from "./testable.js";
import type { Tie } from "./ties.js";

export type Criterion = { id: string; criterion: string; requirement_ids: string[] };

/** It cannot be read without the sentence before it. */
const CONTINUES =
  /^(?:(?:otherwise|it|its|they|that|this|these|those|then|also|e\.?g|example|for example|if it|if they|if not|after that)\b|否则|其中|此时|例如|此外)/i;
const LEADS_IN = /[:：]$/;
const LONGEST_GROUP = 12;

/** The testable statements of the covered passages, in the brief's own words, since rules must invent no behaviour. */
export function criteriaOf(covered: Passage[], ties: Map<string, Tie[]>, say: Say): Criterion[] {
  const isTestable = testableIn(covered);
  const counts = new Map<string, number>();
  return groupsOf(covered.flatMap(({ sentences }) => sentences)).flatMap((group): Criterion[] => {
    const [first] = group;
    const ids = [...new Set(group.map(({ requirement }) => requirement.id))];
    const anchored = ids
      .flatMap((id) => ties.get(id) ?? [])
      .filter(({ question }) => question.rule !== "missing-acceptance");
    const key = anchored.length > 0 ? quoteKey(group.map(({ text }) => text).join(" ")) : "";
    const own = anchored.filter(({ anchor }) => key.includes(quoteKey(anchor.quote)));
    const decided = own.some(({ question }) => decisionOf(question) !== null);
    // A sentence that only introduces a list is tested through the list.
    if (!first || LEADS_IN.test(group.at(-1)?.text ?? "") || own.some(overrides) || !(decided || isTestable(first)))
      return [];

    const notes = [...new Set(own.flatMap((tie) => noteOn(tie, say)))];
    const heading = first.requirement.section.at(-1);
    const lacksSubject =
      heading !== undefined &&
      /^(?:should|must|shall|can|it|this(?! (?:release|feature|project|version|epic))|(?:display|show|remove|return|allow|create|open)s)\b/i.test(
        first.text,
      );
    const number = (counts.get(first.requirement.id) ?? 0) + 1;
    counts.set(first.requirement.id, number);
    return [
      {
        id: `AC-${first.requirement.id.slice(1)}.${number}`,
        criterion:
          (lacksSubject ? `${heading}: ` : "") +
          joined(group) +
          (notes.length > 0 ? say(` (${notes.join("; ")})`, `（${notes.join("；")}）`) : ""),
        requirement_ids: ids,
      },
    ];
  });
}

/** Sentences that must be read together: one with those that lean on it, or a lead-in with a list of fragments. */
function groupsOf(sentences: Sentence[]): Sentence[][] {
  const groups: Sentence[][] = [];
  for (const sentence of sentences) {
    const group = groups.at(-1) ?? [];
    const [first] = group;
    const last = group.at(-1);
    const { requirement, prose } = sentence;
    const leans = last?.requirement === requirement && CONTINUES.test(prose);
    const isFragment =
      requirement.kind === "list_item" &&
      requirement.own_id === null &&
      prose.length < (hasHan(prose) ? 45 : 40) &&
      !/[.!?]$/.test(prose);
    const listed =
      isFragment &&
      first?.requirement.kind === "paragraph" &&
      LEADS_IN.test(first.text) &&
      requirement.start_line <= (last?.requirement.end_line ?? 0) + 2;
    if (group.length < LONGEST_GROUP && (leans || listed)) group.push(sentence);
    else groups.push([sentence]);
  }
  return groups;
}

function joined(group: Sentence[]): string {
  return group
    .map((sentence, at) => {
      const before = group[at - 1]?.text;
      const ended = before === undefined || /[.!?:;。！？：；]$/.test(before);
      const gap = hasHan(sentence.text) ? (ended ? "" : "；") : ended ? " " : "; ";
      return gap + withoutLinks(sentence.requirement.kind === "table_row" ? rowInWords(sentence) : sentence.text);
    })
    .join("")
    .trim();
}

function rowInWords({ text, requirement }: Sentence): string {
  const names = cellsOf(requirement.table_header ?? "");
  const [first = [], ...more] = requirement.text.includes("\n")
    ? requirement.text.split("\n").map(cellsOf)
    : [cellsOf(text)];
  const cells = first.map((cell, at) => [cell, ...more.map((line) => line[at] ?? "")].join(" ").trim());
  if (cells.length <= 2 || names.length !== cells.length) return cells.join(": ");
  return cells.flatMap((cell, at) => (cell === "" ? [] : `${names[at]}: ${cell}`)).join("; ");
}

/** What the owner made of the words, set beside them, so that nobody tests against a blank. */
function noteOn({ question }: Tie, say: Say): string[] {
  const decision = decisionOf(question);
  if (decision !== null) {
    const short = decision.length > 300 ? question.id : decision.replace(/[.。]$/, "");
    const assumed = question.resolution?.resolution === "assumption";
    return [assumed ? say(`assumed: ${short}`, `假设：${short}`) : say(`decided: ${short}`, `已决定：${short}`)];
  }
  if (question.resolution?.resolution === "out_of_scope")
    return [say(`out of scope in part: ${question.id}`, `部分不在范围内：${question.id}`)];
  const unsettled = question.status === "open" || question.resolution?.resolution === "deferred";
  return unsettled && question.priority !== "p3"
    ? [say(`not settled: ${question.id}`, `尚未确定：${question.id}`)]
    : [];
}
