import { z } from "zod";
import { limits } from "../limits.js";
import { envelope, list, upTo, words } from "./fields.js";

const body = upTo(limits.message_chars).default("");
const field = upTo(limits.room_field_chars).default("");

export const RoomPhase = z.enum(["initial", "discussing", "reviewing"]);

export const HostMove = z.looseObject({
  ...envelope,
  goal: field,
  background: field,
  boundaries: field,
  note: body,
  phase: RoomPhase.optional(),
  draft: body,
  action: z.enum(["ask", "continue", "ask_owner", "conclude", "pause"]),
  turns: list(
    z.looseObject({ expert: words, question: upTo(limits.room_field_chars, words), clarification_reason: field }),
  ),
  conclusion: body,
  dissent: list(z.looseObject({ expert: words, text: upTo(limits.room_field_chars, words) })),
  open_points: list(upTo(limits.summary_chars)),
  state: field,
  brief: upTo(limits.summary_chars, words),
});
export type HostMove = z.infer<typeof HostMove>;

export const DraftVerdict = z.enum(["accept", "object"]);

export const Opinion = z.looseObject({
  ...envelope,
  summary: upTo(limits.summary_chars, words),
  body: upTo(limits.message_chars, words),
  dissent: field,
  withdraws_dissent: z.boolean().default(false),
  falsifier: field,
  verdict: DraftVerdict.optional(),
});
export type Opinion = z.infer<typeof Opinion>;
