import type { Question, Resolution } from "../../contracts/questions.js";
import type { Choice, Draft } from "../session/drafts.js";

/** Changes whenever someone settles, amends, reopens or merges the question. */
export function basisOf({ status, resolution, reopened }: Question): string {
  return JSON.stringify([status, resolution?.resolution, resolution?.answer, status === "open" && reopened?.reason]);
}

/** Whether the question is settled just as this choice would settle it. */
export function settledAs({ status, resolution }: Question, choice: Choice): boolean {
  if (status !== "resolved" || resolution?.resolution !== choice.resolution) return false;
  return choice.option_id ? resolution.option_id === choice.option_id : resolution.answer === choice.answer.trim();
}

/** Someone else settled or merged the question while the owner was on it. */
export function isOvertaken(question: Question, draft: Draft | undefined): draft is Draft {
  if (!draft || draft.sent || question.status === "open" || draft.basis === basisOf(question)) return false;
  return !settledAs(question, draft) && (draft.answer.trim() !== "" || draft.refusal !== undefined);
}

/** The question that stands for this one, after any merges. */
export function survivorOf(question: Question, all: Question[]): Question {
  const into = all.find(({ id }) => id === question.merged_into);
  return into ? survivorOf(into, all) : question;
}

export type Standing = "yours" | "waiting" | "checking" | "settled" | "set_aside" | "merged";

export function standingIn(question: Question, frontier: Question[]): Standing {
  if (question.status === "merged") return "merged";
  if (question.status === "resolved") {
    const decided = ["answered", "assumption", "evidence"].includes(question.resolution?.resolution ?? "");
    return decided ? "settled" : "set_aside";
  }
  if (frontier.some(({ id }) => id === question.id)) return "yours";
  return question.for_owner ? "waiting" : "checking";
}

export const standingWords: Record<Standing, string> = {
  yours: "For you now",
  waiting: "Comes later",
  checking: "Being checked",
  settled: "Settled",
  set_aside: "Set aside",
  merged: "Duplicate",
};

/** Taken by a run with no person in it. A recommendation that the owner took is an answer like any other. */
export function isUnchosen(resolution: Resolution | null): boolean {
  return resolution?.first_via === "accepted_recommendation" && resolution.resolution !== "answered";
}

/** The open questions that this one waits for. */
export function awaitedBy({ depends_on }: Question, all: Question[]): Question[] {
  return all.filter(({ id, status }) => status === "open" && depends_on.includes(id));
}
