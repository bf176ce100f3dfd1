import assert from "node:assert/strict";
import { createClient } from "../../client/index.js";
import { colloquy } from "../support/colloquy-process.js";
import { playConversation, turnIn } from "../support/conversations.js";
import { playDebate } from "../support/debate.js";
import { playReview } from "../support/mock-model.js";

export const SEATS = ["product_pm", "arch", "critic"];
export const outside = { members: Object.fromEntries(SEATS.map((id) => [id, { external: true }])) };

/** A valid reply to a turn of any format. */
export function playAny(prompt: string): string {
  const { type } = turnIn(prompt);
  if (type.startsWith("debate_")) return playDebate(prompt);
  return /host|opinion|round_plan|stand|assessment/.test(type) ? playConversation(prompt) : playReview(prompt);
}

/** An admin of the server at `url`, who can also play every external seat. */
export async function adminOf(url: string, token: string) {
  const admin = createClient({ url, token, retries: 0 });
  const seats = [];
  for (const member of SEATS) {
    const made = await admin.createToken({ role: "member", member });
    seats.push({ token: made.token, client: createClient({ url, token: made.token, retries: 0 }) });
  }

  /** Takes every turn, until the discussion waits for its owner or is over. */
  async function playOut(discussion_id: string, play = playAny) {
    for (;;) {
      for (const { client: member } of seats) {
        const discussion = await admin.discussion(discussion_id);
        if (discussion.open_turns === 0) return discussion;
        const turn = await member.claim({ discussion_id: discussion.id, wait: 0 });
        const result = turn && (await member.reply(turn.id, { lease: turn.lease, text: play(turn.prompt) }));
        assert.ok(!result || result.ok, JSON.stringify(result));
      }
    }
  }

  async function signOff(ref: string, play = playAny) {
    const { id, questions } = await playOut(ref, play);
    await admin.answer(id, { answers: questions.map(({ id }) => ({ question_id: id, answer: "Only editors." })) });
    return admin.confirm(id, (await playOut(id, play)).artifact.digest);
  }

  return { url, token, admin, seats, playOut, signOff };
}

/** `colloquy serve` as a process of its own, and the command line as its client. */
export async function startServer(cwd: string, env = {}) {
  const server = colloquy(["serve", "--port", "0", "--json"], cwd, env);
  const run = (...args: string[]) => colloquy(["--json", ...args], cwd, env).ended;
  try {
    const url = await server.url();
    const { token } = JSON.parse((await run("token", "create", "--role", "admin")).stdout);
    return { ...(await adminOf(url, token)), run, output: server.output, stop: () => server.end("SIGTERM") };
  } catch (error) {
    await server.end();
    throw error;
  }
}
