import type { SeenQuestion } from "../../../contracts/review-view.js";
import { type Anchor, BRIEF, type Requirement } from "../../../contracts/sources.js";

/** A question, and the quote that ties it to one requirement. */
export interface Tie {
  question: SeenQuestion;
  anchor: Anchor;
}

/** For each requirement's id, the questions anchored in it, in the order of their ids (S4). */
export function tiesOf(requirements: Requirement[], questions: SeenQuestion[]): Map<string, Tie[]> {
  const byLine = new Map<number, Tie[]>();
  for (const question of questions.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    if (question.status === "merged" || question.resolution?.resolution === "lapsed") continue;
    for (const anchor of question.anchors.filter(({ source }) => source === BRIEF)) {
      byLine.set(anchor.start_line, [...(byLine.get(anchor.start_line) ?? []), { question, anchor }]);
    }
  }
  const ties = new Map<string, Tie[]>();
  for (const { id, start_line, end_line } of requirements) {
    for (let line = start_line; line <= end_line; line++) {
      const here = byLine.get(line);
      if (here) ties.set(id, [...(ties.get(id) ?? []), ...here]);
    }
  }
  return ties;
}
