import type { SeenQuestion } from "../../contracts/review-view.js";
import type { Quote, Source } from "../../contracts/sources.js";
import { quoteFinder } from "../../documents/quotes.js";
import type { Say } from "./check.js";
import type { CrossReviewDraft } from "./drafts.js";
import { ACRONYM, definitionsIn } from "./text/definitions.js";

/** A definition is the one kind of fact that a rule can look up and be sure of. */
export function crossReview(question: SeenQuestion, sources: Source[], say: Say): CrossReviewDraft {
  const asksMeaning = question.rule === "undefined-acronym" || /\bstands? for\?$/.test(question.question);
  const acronyms = asksMeaning ? [...new Set(question.question.match(ACRONYM))] : [];
  const evidence = acronyms.flatMap((acronym) => definitionOf(acronym, sources) ?? []);
  if (acronyms.length === 0 || evidence.length < acronyms.length) {
    const summary = asksMeaning
      ? say("The sources do not define all of these terms.", "现有资料没有给出全部定义。")
      : say("Rules cannot judge this question; no model took part.", "规则无法判断这个问题；未使用模型。");
    return { question_id: question.id, outcome: "unresolved", summary, evidence_refs: evidence };
  }
  return {
    question_id: question.id,
    outcome: "resolved",
    summary: say("Found the definition in the sources.", "在资料中找到了定义。"),
    answer: [...new Set(evidence.map(({ quote }) => quote))].join(" "),
    evidence_refs: evidence,
  };
}

function definitionOf(acronym: string, sources: Source[]): Quote | undefined {
  for (const { name, text } of sources) {
    const quote = text.includes(acronym) ? definitionsIn(text).get(acronym) : undefined;
    if (quote !== undefined && quoteFinder(text)(quote)) return { source: name, quote };
  }
  return undefined;
}
