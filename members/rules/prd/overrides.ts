import { decisionOf } from "../earlier.js";
import { directivesOf } from "../text/directives.js";
import { figuresOf, quantitiesOf, sameValue } from "../text/quantities.js";
import { likeness, sharedCount, stemSet } from "../text/words.js";
import type { Tie } from "./ties.js";

/** Whether the owner's decision replaces what the quoted words say. Where rules cannot tell, nothing is marked. */
export function overrides(tie: Tie): boolean {
  const decision = decisionOf(tie.question);
  if (decision === null) return false;
  switch (tie.question.rule) {
    case "conflicting-values":
      return losesOnValue(tie, decision);
    case "must-vs-must-not":
      return losesOnPolarity(tie, decision);
    default:
      return false;
  }
}

function losesOnValue({ question, anchor }: Tie, decision: string): boolean {
  const [asked = ""] = question.question.split(/[?？]/);
  const disputed = quantitiesOf(anchor.quote).filter(({ start, end }) =>
    asked.includes(anchor.quote.slice(start, end)),
  );
  // "500, not 250" chooses one figure only.
  const choice = decision.replace(/(?:\b(?:not|instead of|rather than)|而?不是|而非) ?[^,.;，。；]*/gi, "");
  const chosen = quantitiesOf(choice).filter(({ dimension }) => dimension === disputed[0]?.dimension);
  if (chosen.length > 0) return !disputed.some((quantity) => chosen.some((other) => sameValue(other, quantity)));
  const figures = figuresOf(choice);
  const written = (text: string): string[] => text.match(/\d[\d,.]*\d|\d/g) ?? [];
  const stands = disputed.some(
    ({ figure, start, end }) =>
      figures.includes(figure) || written(choice).includes(written(anchor.quote.slice(start, end))[0] ?? ""),
  );
  return disputed.length > 0 && /\d/.test(choice) && figures.length > 0 && !stands;
}

function losesOnPolarity({ question, anchor }: Tie, decision: string): boolean {
  const forbids = (text: string): boolean => directivesOf(text).some((directive) => directive.forbids);
  const [first = ""] = decision.split(/[;；。]|\. /);
  if (/^(?:the )?(?:first|former)\b|^(?:以)?前者/i.test(first)) return !forbids(anchor.quote);
  if (/^(?:the )?(?:second|latter)\b|^(?:以)?后者/i.test(first)) return forbids(anchor.quote);
  const restates = sharedCount(stemSet(first), stemSet(question.question)) > 0;
  if (restates && forbids(first)) return !forbids(anchor.quote);
  return (
    forbids(anchor.quote) &&
    !/\b(?:not|no|never|only|unless|except|if)\b|[不仅只除]/i.test(decision) &&
    likeness(first, anchor.quote) > 0.6
  );
}
