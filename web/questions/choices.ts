import { OwnerResolution, type Question } from "../../contracts/questions.js";
import type { Choice } from "../session/drafts.js";
import { resolutionWords } from "../words.js";

export interface Offer {
  label: string;
  description: string;
  recommended: boolean;
  choice: Choice;
}

/** The answers that one tap gives: what a reviewer found, the recommendation and the options. */
export function offersOf(question: Question): Offer[] {
  const offers = proposedBy(question);
  const answer = question.probably_answered && question.reviews.find(({ outcome }) => outcome === "resolved")?.answer;
  if (!answer || offers.some(({ label }) => label === answer)) return offers;
  const choice: Choice = { resolution: "answered", answer };
  return [{ label: answer, description: "As the reviewer found it", recommended: false, choice }, ...offers];
}

function proposedBy({ options, recommended_answer, reopened, status }: Question): Offer[] {
  const earlier = status === "open" ? reopened?.previous : undefined;
  const offers = options.map(({ id, label, description, recommended }): Offer => {
    const choice: Choice = { resolution: "answered", answer: label, option_id: id };
    return { label, description, recommended: recommended && !earlier, choice };
  });
  if (earlier) {
    const resolution = OwnerResolution.catch("answered").parse(earlier.resolution);
    const choice: Choice = { resolution, answer: earlier.answer, accept: true };
    const description = earlier.answer || resolutionWords[earlier.resolution];
    const others = offers.filter(({ label }) => label !== earlier.answer);
    return [{ label: "Keep the earlier answer", description, recommended: false, choice }, ...others];
  }
  if (!recommended_answer || offers.some(({ recommended }) => recommended)) return offers;
  if (offers.some(({ label }) => label === recommended_answer)) {
    return offers.map((offer) => ({ ...offer, recommended: offer.label === recommended_answer }));
  }
  const choice: Choice = { resolution: "answered", answer: recommended_answer, accept: true };
  return [{ label: recommended_answer, description: "", recommended: true, choice }, ...offers];
}

export interface Way {
  resolution: OwnerResolution;
  key: string;
  button: string;
  label: string;
  hint?: string;
  submit: string;
  needsText: boolean;
}

/** The answers that open a text field. */
export const ways: Way[] = [
  {
    resolution: "answered",
    key: "w",
    button: "Write my own",
    label: "Your answer",
    submit: "Send answer",
    needsText: true,
  },
  {
    resolution: "assumption",
    key: "a",
    button: "Assume",
    label: "What should the team assume?",
    hint: "The PRD will mark it as an assumption, not a decision.",
    submit: "Assume this",
    needsText: true,
  },
  {
    resolution: "deferred",
    key: "l",
    button: "Decide later",
    label: "A note, if you like",
    hint: "The review goes on, and the PRD lists this as still to be decided.",
    submit: "Leave it for later",
    needsText: false,
  },
  {
    resolution: "out_of_scope",
    key: "o",
    button: "Out of scope",
    label: "A note, if you like",
    hint: "The PRD will say that this is not part of the work.",
    submit: "Put it out of scope",
    needsText: false,
  },
  {
    resolution: "dismissed",
    key: "d",
    button: "Dismiss",
    label: "What did it get wrong? (optional)",
    hint: "For a question that rests on a mistake. It will not be asked again.",
    submit: "Dismiss the question",
    needsText: false,
  },
];
