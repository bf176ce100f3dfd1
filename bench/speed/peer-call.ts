import { createResponders } from "../../dist/members/responder.js";
import { strictSchema } from "../../dist/replies/strict.js";
import type { Rig } from "./rig.js";
import type { Step } from "./shape.js";

const replyTypes = {
  blind: "channel_contribution",
  dedup: "channel_question_dedup",
  cross_review: "channel_cross_review",
  synthesis: "channel_synthesis",
  sign_off: "channel_consensus_review",
} as const;

export type PeerCall = (model: string, step: Step) => Promise<string>;

/** The peers send the very prompts that Colloquy sent, through the same adapter, and do not read the reply. */
export async function peerCall(rig: Rig): Promise<PeerCall> {
  const recorded = await rig.calls();
  const responderFor = createResponders(rig.config, {});
  return async (model, { member, kind }) => {
    const reply_type = replyTypes[kind];
    const own = recorded.find((call) => call.member === member && call.reply_type === reply_type)?.prompt;
    if (!own) throw new Error(`No ${kind} call of ${member} was recorded.`);
    const result = await responderFor({ id: member, backend: "model", profile: `panels.${model}.${member}` })({
      briefing: { sources: [], reply_type, repair: null },
      prompt: { shared: "", own, listed: [] },
      schema: strictSchema(reply_type),
      signal: new AbortController().signal,
    });
    if (!result.ok) throw new Error(result.failure.message);
    return result.text;
  };
}
