import { canonicalJson, textIdentity } from "../../contracts/digest.js";
import type { Entry } from "../../contracts/events/review.js";
import type { Option, Resolution } from "../../contracts/questions.js";
import { Refusal } from "../../contracts/refusal.js";
import type { Answer } from "../../contracts/requests.js";

export type Choice = Pick<Resolution, "resolution" | "answer" | "option_id" | "via" | "evidence">;

/** Equal for two answers that say the same. */
export function substance({ resolution, answer }: Pick<Resolution, "resolution" | "answer">): string {
  return canonicalJson([resolution, answer.replace(/\s+/g, " ").trim()]);
}

export function recommendationOf({ options, recommended_answer }: Entry): Pick<Choice, "answer" | "option_id"> | null {
  if (recommended_answer.trim() !== "") return { answer: recommended_answer.trim(), option_id: null };
  const option = options.find(({ recommended }) => recommended);
  return option ? { answer: option.label, option_id: option.id } : null;
}

function optionNamed({ options }: Entry, name: string): Option | undefined {
  const wanted = textIdentity(name);
  return (
    options.find(({ label }) => textIdentity(label) === wanted) ?? options.find(({ id }) => textIdentity(id) === wanted)
  );
}

function chosenOption(entry: Entry, name: string): Option {
  const option = optionNamed(entry, name) ?? (/^\d$/.test(name) ? entry.options[Number(name) - 1] : undefined);
  if (option) return option;
  const ids = entry.options.map(({ id }) => id).join(" or ");
  const mend = ids ? `Choose ${ids}, or write your own answer.` : "It has none, so write your own answer.";
  throw new Refusal("invalid_answer", `"${name}" is not an option of ${entry.id}. ${mend}`);
}

/** Q5: what the owner's input means for this question. */
export function choose(entry: Entry, input: Omit<Answer, "question_id">): Choice {
  const { resolution = "answered", option_id, accept } = input;
  const text = input.answer?.trim() ?? "";
  const previous = entry.reopened?.previous;
  if (previous && (accept || textIdentity(option_id ?? text) === "uphold")) {
    return { ...previous, via: "typed" };
  }
  const option = option_id === undefined ? optionNamed(entry, text) : chosenOption(entry, option_id);
  if (option) {
    const remark = text === "" || optionNamed(entry, text) === option ? "" : `: ${text}`;
    return { resolution, answer: option.label + remark, option_id: option.id, via: "option", evidence: [] };
  }
  const needsWords = resolution === "answered" || resolution === "assumption";
  if (text !== "" || !needsWords) return { resolution, answer: text, option_id: null, via: "typed", evidence: [] };
  const recommended = accept || resolution === "assumption" ? recommendationOf(entry) : null;
  if (!recommended) {
    const cause = accept ? "has no recommendation to accept" : "needs an answer";
    throw new Refusal("invalid_answer", `${entry.id} ${cause}. Write one, or defer or dismiss the question.`);
  }
  return {
    resolution,
    ...recommended,
    via: resolution === "answered" ? "accepted_recommendation" : "typed",
    evidence: [],
  };
}
