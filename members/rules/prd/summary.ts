import { phrases } from "../text/patterns.js";
import type { Passage, Reading } from "../text/reading.js";

const SUMMARY_CHARS = 700;
const SUMS_UP = phrases(
  "summary|abstract|overview|tl;?dr|purpose|(?<!non[- ])goals?|objectives?",
  "摘要|概述|简介|(?<!非)目标|目的",
);

const isProse = ({ requirement, sentences }: Passage): boolean =>
  requirement.kind === "paragraph" &&
  sentences.some(({ prose }) => prose.trim().length > 12 && /[.!。！]$/.test(prose));

/** The brief's own summary, or else its opening, in whole sentences. */
export function summaryOf({ passages, title }: Reading): string {
  const opening = passages.slice(0, 60).filter(({ stance }) => stance === "binding" || stance === "background");
  const underSummary = opening.filter(({ requirement }) => {
    const heading = requirement.section.at(-1) ?? "";
    return heading !== title && SUMS_UP.test(heading) && requirement.kind !== "table_row";
  });
  const first = underSummary[0] ?? opening.find(isProse) ?? opening.find(({ sentences }) => sentences.length > 0);
  if (!first) return "";
  const section = opening
    .slice(opening.indexOf(first))
    .filter(({ requirement }) => requirement.section.at(-1) === first.requirement.section.at(-1));
  const sentences = (isProse(first) ? section.filter(isProse).slice(0, 2) : section.slice(0, 4)).flatMap(
    (passage) => passage.sentences,
  );

  let summary = "";
  for (const { text } of sentences) {
    if (summary !== "" && (summary.length + text.length > SUMMARY_CHARS || /[:：]$/.test(text))) break;
    const chinese = /[\u3000-\uffef]/.test(text);
    const ended = /[.!?:。！？：]$/.test(text) ? text : text + (chinese ? "。" : ".");
    summary += summary === "" || chinese ? ended : ` ${ended}`;
  }
  return summary;
}
