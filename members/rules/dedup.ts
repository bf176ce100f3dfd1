import type { ReviewTask, SeenQuestion } from "../../contracts/review-view.js";
import { quoteKey } from "../../documents/quotes.js";
import type { Say } from "./check.js";
import type { DedupDraft } from "./drafts.js";
import { nearlySame } from "./earlier.js";
import { neighbours } from "./text/neighbours.js";
import { figuresOf } from "./text/quantities.js";
import { stemSet } from "./text/words.js";

/** Rules cannot tell whether two wordings mean the same, so only a true re-ask is merged: a wrong merge loses a question. */
export function planDedup({ ledger_digest, questions }: Extract<ReviewTask, { kind: "dedup" }>, say: Say): DedupDraft {
  const live = questions.filter(({ status, resolution }) => status !== "merged" && resolution?.resolution !== "lapsed");
  const canMerge = ({ fresh, status }: SeenQuestion): boolean => fresh && status === "open";
  const survivors = neighbours<SeenQuestion>();
  const merged = new Map<string, string[]>();
  for (const question of [...live.filter((one) => !canMerge(one)), ...live.filter(canMerge)]) {
    const stems = stemSet(question.question);
    const original = canMerge(question) ? survivors.near(stems).find((other) => asksAgain(question, other)) : undefined;
    if (original) merged.set(original.id, [...(merged.get(original.id) ?? []), question.id]);
    else survivors.add(question, stems);
  }
  const reason = say("The same rule, about the same sentence.", "同一条规则，针对同一句话。");
  return {
    ledger_digest,
    groups: [...merged].map(([canonical_question_id, merge_question_ids]) => ({
      canonical_question_id,
      merge_question_ids,
      reason,
    })),
  };
}

function asksAgain(question: SeenQuestion, original: SeenQuestion): boolean {
  if (question.rule === null || question.rule !== original.rule || question.anchors.length === 0) return false;
  // One sentence can hold two blanks, and then the original still stands on it.
  if (original.lost_quotes.length === 0 || figuresOf(question.question).join() !== figuresOf(original.question).join())
    return false;
  const held = new Set(original.anchors.map(({ quote }) => quoteKey(quote)));
  return (
    nearlySame(question.question, original.question) &&
    question.anchors.every(
      ({ quote }) => held.has(quoteKey(quote)) || original.lost_quotes.some((lost) => nearlySame(lost, quote)),
    )
  );
}
