import type { ZodType } from "zod";
import { type Event, eventShapes } from "../../contracts/events/index.js";
import { counted, nameOf, resolutionWords, spelledOut, type Tone } from "../words.js";

export interface Sentence {
  text: string;
  /** Someone's own words, shown under it. */
  detail?: string;
  tone?: Tone;
  /** Several of these in a row are folded into one line, such as "12 questions were raised". */
  many?: string;
}

type Teller = (event: Event, questionOf: (id: string) => string) => Sentence | null;

function on<T>(
  shape: ZodType<T>,
  tell: (data: T, context: { actor: string; questionOf(id: string): string }) => Sentence | null,
): Teller {
  return ({ data, actor }, questionOf) => {
    const read = shape.safeParse(data);
    return read.success ? tell(read.data, { actor, questionOf }) : null;
  };
}

const phaseWords = new Map([
  ["blind", "Each reviewer began to read the brief alone"],
  ["dedup", "The questions were compared, to find duplicates"],
  ["cross_review", "The questions went out to be answered"],
  ["synthesis", "Writing of the PRD began"],
  ["sign_off", "The PRD went to the reviewers"],
  ["confirmation", "The PRD was ready for the owner"],
]);

const endWords = {
  signed: "The review is complete",
  concluded: "The discussion reached its conclusion",
  unresolved: "It ended without agreement",
  cancelled: "It was cancelled",
  superseded: "A newer version took its place",
};

const shape = eventShapes;

/** The events that mean something to an owner. Leases, seals and other bookkeeping have no sentence. */
const tellers: Partial<Record<string, Teller>> = {
  "channel.discussion.started": on(shape["channel.discussion.started"], ({ panel, after_sign_off }) => ({
    text: after_sign_off
      ? "An answer changed after sign-off, so the review opened again"
      : `It started, with a panel of ${panel.members.length}`,
  })),
  "channel.discussion.phase.changed": on(shape["channel.discussion.phase.changed"], ({ phase }) =>
    phase === "done" ? null : { text: phaseWords.get(phase) ?? `Next step: ${spelledOut(phase).toLowerCase()}` },
  ),
  "channel.discussion.policy.changed": () => ({ text: "The limits or rules were changed" }),
  "channel.discussion.paused": on(shape["channel.discussion.paused"], ({ reason }) => ({
    text: "It was paused",
    detail: reason,
    tone: "asks",
  })),
  "channel.discussion.resumed": () => ({ text: "It was resumed" }),
  "channel.discussion.stalled": on(shape["channel.discussion.stalled"], ({ message }) => ({
    text: "It got stuck",
    detail: message,
    tone: "bad",
  })),
  "channel.discussion.stall.cleared": () => ({ text: "It could go on again" }),
  "channel.discussion.closed": on(shape["channel.discussion.closed"], ({ outcome, reason }) => ({
    text: endWords[outcome],
    detail: outcome === "superseded" ? "" : reason,
    tone: outcome === "signed" || outcome === "concluded" ? "good" : "calm",
  })),
  "channel.agent.reply.rejected": on(shape["channel.agent.reply.rejected"], ({ member_id }) => ({
    text: `A reply from ${nameOf(member_id)} did not pass the checks, and was sent back`,
    many: "replies did not pass the checks",
  })),
  "channel.agent.reply.failed": on(shape["channel.agent.reply.failed"], ({ member_id, failure }) => ({
    text: `${nameOf(member_id)} could not reply`,
    detail: failure.message,
    many: "tries failed",
    tone: "bad",
  })),
  "channel.member.added": on(shape["channel.member.added"], ({ seat }) => ({
    text: `${nameOf(seat.id)} joined the panel`,
  })),
  "channel.participant.missed": on(shape["channel.participant.missed"], ({ member_id, cause }) => ({
    text: `${nameOf(member_id)} was recorded as absent`,
    detail: cause,
    tone: "bad",
  })),
  "channel.member.excused": on(shape["channel.member.excused"], ({ member_id, reason }) => ({
    text: `${nameOf(member_id)} was excused`,
    detail: reason,
  })),
  "channel.synthesizer.changed": on(shape["channel.synthesizer.changed"], ({ member_id }) => ({
    text: `${nameOf(member_id)} took over the writing`,
  })),
  "channel.message.posted": on(shape["channel.message.posted"], ({ author }) => ({
    text: `${nameOf(author)} wrote in the conversation`,
    many: "messages were written",
  })),
  "channel.finding.recorded": on(shape["channel.finding.recorded"], (said) => ({
    text: `${nameOf(said.member_id)} ${said.kind === "blind" ? "read the brief" : "replied"}`,
    detail: said.summary,
  })),
  "channel.question.opened": on(shape["channel.question.opened"], ({ entry }) => ({
    text: entry.earlier ? "A question was carried over" : "A question was raised",
    detail: entry.question,
    many: entry.earlier ? "questions were carried over" : "questions were raised",
  })),
  "channel.question.merged": on(shape["channel.question.merged"], ({ question_id }, { questionOf }) => ({
    text: "A duplicate question was joined with another",
    detail: questionOf(question_id),
    many: "duplicates were joined with other questions",
  })),
  "channel.question.resolved": on(shape["channel.question.resolved"], ({ question_id, resolution }, context) => ({
    text: `${resolutionWords[resolution.resolution]}: ${context.questionOf(question_id)}`,
    detail: resolution.answer,
    many: "questions were settled",
    tone: "good",
  })),
  "channel.question.reopened": on(shape["channel.question.reopened"], ({ question_id, reopening }, context) => ({
    text: `Asked again: ${context.questionOf(question_id)}`,
    detail: reopening.reason,
    tone: "asks",
  })),
  "channel.cross_review.completed": on(shape["channel.cross_review.completed"], ({ question_id, review }, context) => ({
    text: `${nameOf(review.member_id)} looked into: ${context.questionOf(question_id)}`,
    detail: review.answer || review.summary,
    many: "checks were made",
  })),
  "channel.dissent.recorded": on(shape["channel.dissent.recorded"], ({ dissent }) => ({
    text: `${nameOf(dissent.member_id)} disagreed${dissent.against ? ` with ${nameOf(dissent.against)}` : ""}`,
    detail: dissent.claim,
    tone: "asks",
  })),
  "channel.member.invited": on(shape["channel.member.invited"], ({ member_id, reason }) => ({
    text: `An invitation was proposed for ${nameOf(member_id)}`,
    detail: reason,
  })),
  "channel.member.invitation.decided": on(shape["channel.member.invitation.decided"], ({ member_id, approved }) => ({
    text: `The invitation for ${nameOf(member_id)} was ${approved ? "approved" : "declined"}`,
  })),
  "channel.ledger.thawed": () => ({ text: "Something changed, so the PRD had to be written again" }),
  "channel.revision.requested": on(shape["channel.revision.requested"], ({ text }) => ({
    text: "Changes to the PRD were asked for",
    detail: text,
    tone: "asks",
  })),
  "channel.consensus.proposed": on(shape["channel.consensus.proposed"], ({ proposed_by, prd_revision }) => ({
    text: `${nameOf(proposed_by)} wrote draft ${prd_revision} of the PRD`,
  })),
  "channel.consensus.signed": on(shape["channel.consensus.signed"], ({ member_id, summary }) => ({
    text: `${nameOf(member_id)} signed`,
    detail: summary,
    tone: "good",
  })),
  "channel.consensus.blocked": on(shape["channel.consensus.blocked"], ({ member_id, blocker }) => ({
    text: `${nameOf(member_id)} would not sign`,
    detail: blocker.question,
    tone: "bad",
  })),
  "channel.consensus.overruled": on(shape["channel.consensus.overruled"], ({ member_id, summary }) => ({
    text: `${nameOf(member_id)} objected to a decision that the owner had already upheld`,
    detail: summary,
    tone: "asks",
  })),
  "channel.consensus.reached": on(shape["channel.consensus.reached"], ({ confirmation, grant }) => ({
    text: confirmation === "owner" ? `The PRD was confirmed by ${grant.by}` : "The owner's confirmation was waived",
    tone: "good",
  })),
};

export interface Moment {
  version: number;
  at: string;
  headline: string;
  sentences: [Sentence, ...Sentence[]];
}

/** The story so far, oldest first. */
export function momentsOf(events: Event[], questionOf: (id: string) => string): Moment[] {
  const moments: Moment[] = [];
  for (const event of events) {
    const sentence = tellers[event.type]?.(event, questionOf);
    if (!sentence) continue;
    const last = moments.at(-1);
    if (last && sentence.many && last.sentences[0].many === sentence.many) {
      last.sentences.push(sentence);
      last.at = event.at;
      last.headline = counted(last.sentences.length, "", sentence.many);
    } else {
      moments.push({ version: event.version, at: event.at, headline: sentence.text, sentences: [sentence] });
    }
  }
  return moments;
}
