import { z } from "zod";
import { Ending } from "../conversation.js";
import { ClosingType, ConsensusVerdict, Origin } from "../replies/moderated.js";

export const Check = z.object({ check: z.string(), ok: z.boolean(), hard: z.boolean(), note: z.string() });
export type Check = z.infer<typeof Check>;

export const PlannedCall = z.object({ target: z.string(), origin: Origin, prompt: z.string() });
export type PlannedCall = z.infer<typeof PlannedCall>;

export const Guidance = z.object({
  host_say: z.string(),
  closing: z.object({ type: ClosingType, text: z.string() }),
  new_argument: z.boolean(),
  checks: z.array(Check),
});
export type Guidance = z.infer<typeof Guidance>;

export const Consensus = z.object({ verdict: ConsensusVerdict, boundary: z.string() });
export type Consensus = z.infer<typeof Consensus>;

/** What one message of the owner asks for. */
export const Cue = z.object({
  round: z.int(),
  message_id: z.int(),
  mentions: z.array(z.string()),
  bet: z.boolean(),
  skipped: z.array(z.string()),
});
export type Cue = z.infer<typeof Cue>;

const member = { member_id: z.string() };
const spoken = { ...member, message_id: z.int(), position: z.string() };

export const moderatedEvents = {
  "channel.chat.opened": z.object({ host: z.string(), moderator: z.string().nullable() }),
  "channel.chat.agent.joined": z.object({ ...member, stance: z.string().nullable(), round: z.int() }),
  "channel.chat.agent.removed": z.object(member),
  "channel.chat.agent.skipped": z.object(member),
  "channel.chat.round.cued": Cue,
  "channel.chat.round.started": z.object({ planner: z.string() }),
  "channel.chat.planner.changed": z.object({ planner: z.string().nullable(), cause: z.string() }),
  "channel.chat.round.planned": z.object({
    calls: z.array(PlannedCall),
    guidance: Guidance,
    owner_moves_on: z.boolean(),
  }),
  "channel.chat.direction.changed": z.object({ from: z.string(), to: z.string(), dropped: z.array(z.string()) }),
  "channel.chat.header.changed": z.object({
    established: z.array(z.string()),
    opened: z.array(z.string()),
    answered: z.array(z.string()),
  }),
  "channel.chat.call.answered": z.object({
    ...spoken,
    dissent: z.string(),
    withdraws_dissent: z.boolean(),
    falsifier: z.string(),
  }),
  "channel.chat.call.missed": z.object({ ...member, cause: z.string() }),
  "channel.chat.bet.voided": z.object({}),
  "channel.chat.bet.decided": z.object({ choice: z.enum(["retry", "single"]) }),
  "channel.chat.round.assessed": z.object({ consensus: Consensus, guidance: Guidance.nullable() }),
  "channel.chat.round.closed": z.object({ ...spoken, question: z.string() }),
  "channel.chat.end.offered": z.object({}),
  "channel.chat.ended": Ending,
};
