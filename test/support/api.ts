import { randomUUID } from "node:crypto";
import { afterAll } from "vitest";
import { type ApiOptions, buildApi } from "../../api/app.js";
import { type Client, createClient, type TokenRequest } from "../../client/index.js";
import { Config } from "../../contracts/config.js";
import { createService } from "../../service/service.js";
import type { Database } from "../../store/database.js";
import { testDatabase } from "./database.js";
import { playReview } from "./mock-model.js";

export const BRIEF = "# Comments\n\nReaders can comment on an article.\n\nA comment can be deleted.\n";
export const SEATS = ["product_pm", "arch", "critic"];

/** External members need no worker, so the ledger alone carries such a review to its end. */
export const externalPanel = {
  panels: { default: { members: Object.fromEntries(SEATS.map((id) => [id, { external: true }])) } },
};

const started: { close(): Promise<unknown> }[] = [];
afterAll(() => Promise.all(started.splice(0).map((app) => app.close())));

/** The API in this process, on loopback and real Postgres, with a panel of external members. */
export async function startApi(
  given: { config?: object; env?: Record<string, string>; db?: Database } & ApiOptions = {},
) {
  const db = given.db ?? (await testDatabase());
  const config = Config.parse({ ...externalPanel, ...given.config });
  const service = createService({ db, config, configDir: import.meta.dirname, env: given.env ?? {}, wake: () => {} });
  const adminToken = randomUUID();
  const app = await buildApi(service, { ...given, adminToken });
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  started.push(app);
  return { app, db, service, ...(await peopleOf(url, adminToken)) };
}

/** An admin of a running server, and a client for each seat. */
export async function peopleOf(url: string, adminToken: string) {
  const admin = createClient({ url, token: adminToken, retries: 0 });
  async function holder(request: TokenRequest) {
    const made = await admin.createToken(request);
    return { ...made, client: createClient({ url, token: made.token, retries: 0 }) };
  }
  const seats = await Promise.all(
    SEATS.map(async (member) => [member, await holder({ role: "member", member })] as const),
  );
  const members = Object.fromEntries(seats);

  const send = (path: string, { token = adminToken, headers, ...init }: RequestInit & { token?: string } = {}) =>
    fetch(url + path, {
      method: init.body === undefined ? "GET" : "POST",
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      ...init,
    });

  const open = async (channel = randomUUID(), text = BRIEF) =>
    (await admin.submit({ channel, brief: { text } })).discussion;

  /** Answers every turn that is open, and those that follow, until the discussion waits for its owner or is over. */
  async function playTurns(id: string) {
    while ((await admin.discussion(id)).open_turns > 0) for (const [, { client }] of seats) await playTurn(client, id);
    return admin.discussion(id);
  }

  async function answerAll(id: string) {
    const answers = (await admin.questions(id)).map((question) => ({
      question_id: question.id,
      answer: "Only editors.",
    }));
    return admin.answer(id, { answers });
  }

  async function sign(id: string) {
    await playTurns(id);
    await answerAll(id);
    return admin.confirm(id, (await playTurns(id)).artifact?.digest ?? "");
  }

  return { url, adminToken, admin, holder, members, send, open, playTurns, answerAll, sign };
}

export async function playTurn(member: Client, discussion_id: string, wait = 0) {
  const turn = await member.claim({ discussion_id, wait });
  const result = turn && (await member.reply(turn.id, { lease: turn.lease, text: playReview(turn.prompt) }));
  if (result && !result.ok) throw new Error(`The mock's reply was not accepted: ${JSON.stringify(result.errors)}`);
  return turn;
}
