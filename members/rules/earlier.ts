import type { SeenQuestion } from "../../contracts/review-view.js";
import { quoteKey } from "../../documents/quotes.js";
import type { Defect } from "./check.js";
import { likeness } from "./text/words.js";

const QUOTE_CHARS = 240;
/** A sentence with a word mended is at least this like its old self. */
const SAME_SENTENCE = 0.8;

/** The sentence, or of a long one the whole words around the fault. */
export function quoteOf(text: string, terms: string[] = []): string {
  if (text.length <= QUOTE_CHARS) return text;
  const at = terms.map((term) => text.indexOf(term)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(at - QUOTE_CHARS / 2, text.length - QUOTE_CHARS));
  const cut = text.slice(start, start + QUOTE_CHARS);
  const whole = cut.slice(start > 0 ? cut.search(/[\s，、；]/) + 1 : 0);
  return (start + QUOTE_CHARS < text.length ? whole.replace(/[\s，、；][^\s，、；]*$/, "") : whole).toWellFormed();
}

export function nearlySame(one: string, other: string): boolean {
  return likeness(one, other) >= SAME_SENTENCE;
}

export function quotesOf({ anchors, lost_quotes }: SeenQuestion): string[] {
  return [...anchors.map((anchor) => anchor.quote), ...lost_quotes];
}

/** The owner said something that the PRD builds on. */
export function decisionOf({ resolution }: Pick<SeenQuestion, "resolution">): string | null {
  return resolution?.resolution === "answered" || resolution?.resolution === "assumption" ? resolution.answer : null;
}

/** Finds the earlier question, if any, that already covers a defect of the check `code`. */
export function earlierFinder(earlier: SeenQuestion[], code: string): (defect: Defect) => SeenQuestion | undefined {
  const known = earlier
    .filter(({ rule, resolution }) => (rule === code || rule === null) && resolution?.resolution !== "lapsed")
    .map((question) => ({ question, held: new Set(question.anchors.map(({ quote }) => quoteKey(quote))) }));
  return (defect) => {
    const same = known.find(({ question }) => question.question === defect.question);
    if (same || known.length === 0) return same?.question;
    const quotes = defect.places.map(({ text }) => quoteOf(text, defect.terms));
    const keys = quotes.map(quoteKey);
    const covering = known.filter(({ question, held }) => {
      if (question.rule === null && defect.terms.length === 0) return false;
      if (!defect.terms.every((term) => question.question.toLowerCase().includes(term.toLowerCase()))) return false;
      // Only a quote that has left the brief can have become this sentence; one that stands may be its twin.
      return quotes.every(
        (quote, at) => held.has(keys[at] ?? "") || question.lost_quotes.some((lost) => nearlySame(lost, quote)),
      );
    });
    const closeness = ({ question }: { question: SeenQuestion }): number =>
      likeness(question.question, defect.question);
    return covering.sort((a, b) => closeness(b) - closeness(a))[0]?.question;
  };
}
