import type { Grant } from "../../contracts/actor.js";
import type { Entry } from "../../contracts/events/review.js";
import type { Reopening, Resolution } from "../../contracts/questions.js";
import { Refusal } from "../../contracts/refusal.js";
import type { Answer } from "../../contracts/requests.js";
import { ownersGrant } from "../authority.js";
import { requireOpen } from "../control.js";
import type { Ledger } from "../ledger.js";
import type { State } from "../state.js";
import { update } from "./asking.js";
import { ruleOnChallenge } from "./blockers.js";
import { type Choice, choose, recommendationOf, substance } from "./choice.js";
import { thaw } from "./freeze.js";
import { allEntries, blockingIds, entryOf, frontier, isAutomatic, survivorOf, unsettledDependencies } from "./graph.js";

export function reopen(ledger: Ledger, entry: Entry, why: Omit<Reopening, "previous">): void {
  const previous = entry.resolution;
  if (!previous) return;
  update(ledger, entry.id, { outdated: [...entry.outdated, substance(previous)], reviewers: [] }, "reopened");
  ledger.emit("channel.question.reopened", { question_id: entry.id, reopening: { ...why, previous } });
}

/** Q5: what rested on an amended answer goes before the owner again, and a fact back to its reviewers. */
function revisitDependants(ledger: Ledger, amended: Entry, { answer, resolution }: Choice): void {
  for (const entry of allEntries(ledger.state)) {
    const cites = entry.resolution?.evidence.some(({ source }) => source === amended.id);
    const depends = entry.depends_on.some((id) => survivorOf(ledger.state, id)?.id === amended.id);
    if (entry.status !== "resolved" || entry.resolution?.resolution === "lapsed" || !(cites || depends)) continue;
    if (entry.resolution?.via === "cross_review" || cites) {
      update(ledger, entry.id, { status: "open", resolution: null, reviews: [] }, "Its ground was amended.");
    } else {
      const reason = `It depends on "${amended.question}", which is now: ${answer || resolution}`;
      reopen(ledger, entry, { cause: "dependency_amended", reason, new_text: [] });
    }
  }
}

export function settle(ledger: Ledger, entry: Entry, choice: Choice, grant: Grant): void {
  requireOpen(ledger.state);
  const before = entry.resolution ?? entry.reopened?.previous;
  const amends = before !== undefined && substance(before) !== substance(choice);
  const resolution: Resolution = { ...choice, ...grant, first_via: choice.via };
  const filed = choice.via === "answers_file";
  const outdated = filed ? [] : [...new Set([...entry.outdated, ...(amends ? [substance(before)] : [])])];
  update(ledger, entry.id, { outdated, upheld: entry.upheld && !amends }, "answer");
  ledger.emit("channel.question.resolved", { question_id: entry.id, resolution });
  if (entry.reopened?.cause === "challenged") ruleOnChallenge(ledger, entry.id, amends ? "amended" : "upheld");
  if (amends) revisitDependants(ledger, entry, choice);
  thaw(ledger, `The owner ${amends ? "amended" : "answered"} ${entry.id}.`);
}

export function questionNamed(state: State, name: string): Entry {
  const prefix = name.toLowerCase().replace(/^(?:q-)?/, "q-");
  const exact = survivorOf(state, prefix);
  const matches = exact ? [exact] : allEntries(state).filter(({ id }) => prefix.length > 2 && id.startsWith(prefix));
  const found = matches.length === 1 ? survivorOf(state, matches[0]?.id ?? "") : undefined;
  if (found) return found;
  if (matches.length > 1)
    throw new Refusal("ambiguous_id", `"${name}" fits ${matches.length} questions. Give more of the id.`);
  throw new Refusal(
    "question_not_found",
    `Discussion ${state.id} has no question "${name}". List them with \`questions\`.`,
  );
}

/** Dependencies first, so that amending one does not reopen an answer given in the same breath. */
export function dependenciesFirst<T>(state: State, items: T[], idOf: (item: T) => string): T[] {
  const depths = new Map<string, number>();
  const depth = (id: string): number => depths.get(id) ?? 0;
  // Not by recursion: a chain may be as long as a request.
  const pending = items.map((item) => ({ id: idOf(item), entered: false }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { id, entered } = next;
    const dependencies = survivorOf(state, id)?.depends_on ?? [];
    if (entered) depths.set(id, 1 + dependencies.reduce((deepest, one) => Math.max(deepest, depth(one)), 0));
    else if (!depths.has(id)) {
      depths.set(id, 0);
      pending.push({ id, entered: true });
      for (const one of dependencies) pending.push({ id: one, entered: false });
    }
  }
  return items.toSorted((a, b) => depth(idOf(a)) - depth(idOf(b)));
}

export function takeAnswers(ledger: Ledger, answers: Answer[]): void {
  if (answers.length === 0) return;
  const grant = ownersGrant(ledger.actor, "answer a question");
  const named = answers.map((answer) => ({
    ...answer,
    question_id: questionNamed(ledger.state, answer.question_id).id,
  }));
  for (const answer of dependenciesFirst(ledger.state, named, ({ question_id }) => question_id)) {
    const entry = questionNamed(ledger.state, answer.question_id);
    const choice = choose(entry, answer);
    const given = entry.resolution;
    if (given && substance(given) === substance(choice) && !isAutomatic(given)) continue;
    if (given && given.resolution !== "lapsed" && !answer.amend && substance(given) !== substance(choice)) {
      const was = given.answer ? `"${given.answer}"` : given.resolution;
      throw new Refusal(
        "answer_conflict",
        `${entry.id} is already settled by ${given.by}: ${was}. Amend it to change that.`,
      );
    }
    const waits = given ? [] : unsettledDependencies(ledger.state, entry);
    if (waits.length > 0) {
      throw new Refusal(
        "question_not_ready",
        `${entry.id} waits for ${waits.join(", ")}. Answer that first, or both at once.`,
      );
    }
    settle(ledger, entry, choice, grant);
  }
}

/** For a run with no person: a recommendation becomes an assumption, and a blocker without one is deferred. */
export function acceptRecommendations(ledger: Ledger): void {
  const grant = ledger.state.delegation.accept_recommended;
  if (!grant) return;
  const blocking = blockingIds(ledger.state);
  for (const { id } of frontier(ledger.state)) {
    const entry = entryOf(ledger.state, id);
    if (entry?.status !== "open") continue;
    const { reopened } = entry;
    if (reopened?.cause === "challenged") {
      const { previous } = reopened;
      const how = { ...grant, via: "accepted_recommendation", first_via: "accepted_recommendation" } as const;
      // A merge may have made the fact an owner's question meanwhile, which the reviewers' finding cannot settle.
      const isOutgrown = previous.resolution === "evidence" && entry.kind !== "fact";
      const resolution: Resolution = isOutgrown ? { ...previous, ...how, resolution: "assumption" } : previous;
      ledger.emit("channel.question.resolved", { question_id: id, resolution });
      ruleOnChallenge(ledger, id, "kept");
      continue;
    }
    const recommended = reopened ? null : recommendationOf(entry);
    if (!recommended && !blocking.has(id)) continue;
    const resolution = recommended ? "assumption" : "deferred";
    const words = recommended ?? { answer: "", option_id: null };
    settle(ledger, entry, { resolution, ...words, via: "accepted_recommendation", evidence: [] }, grant);
  }
}
