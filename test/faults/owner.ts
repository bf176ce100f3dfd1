import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Discussion } from "../../contracts/discussion.js";
import { briefOf } from "./model.js";

export interface Api {
  urls: string[];
  token: string;
}

/** What an owner was told had been stored, and the version that the answer gave. */
export interface Acknowledged {
  type: string;
  text: string;
  version: number;
}

/** Asks either API until one answers, with one idempotency key throughout. Only an outage is tried again. */
export async function request<T = Discussion>({ urls, token }: Api, path: string, body?: object): Promise<T> {
  const headers = {
    authorization: `Bearer ${token}`,
    ...(body && { "content-type": "application/json", "idempotency-key": randomUUID() }),
  };
  for (let attempt = path.length; ; attempt += 1) {
    const init = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    const reply = await fetch(`${urls[attempt % urls.length]}/v1/discussions${path}`, init)
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => ({ status: 503, text: "" }));
    if (reply.status < 300) return JSON.parse(reply.text);
    if (reply.status !== 503 && reply.status !== 429) throw new Error(`${path}: ${reply.status} ${reply.text}`);
    await setTimeout(1000);
  }
}

export async function until(api: Api, start: Discussion, isReady: (discussion: Discussion) => boolean) {
  let discussion = start;
  while (!isReady(discussion)) {
    if (["stalled", "closed"].includes(discussion.status)) throw new Error(JSON.stringify(discussion));
    discussion = await request(api, `/${discussion.id}?after_version=${discussion.version}&wait=20`);
  }
  return discussion;
}

/** Takes one brief to its sign-off: submit, answer, change that answer, answer the other question, confirm. */
export async function ownCase(api: Api, name: string, think: () => Promise<unknown> = async () => {}) {
  const acknowledged: Acknowledged[] = [];
  async function command(path: string, body: object, type: string, text: string) {
    await think();
    const discussion = await request(api, path, body);
    acknowledged.push({ type, text, version: discussion.version });
    return discussion;
  }

  const channel = `case-${name}`;
  let now = await command("", { channel, brief: { text: briefOf(name) } }, "channel.discussion.started", channel);
  const { id } = now;
  now = await until(api, now, ({ questions }) => questions.length === 2);
  const [first, second] = now.questions.map((question) => question.id);
  for (const [question_id, answer, amend] of [
    [first, "The first thought.", false],
    [first, "The second thought.", true],
    [second, "The last word.", false],
  ] as const) {
    now = await command(
      `/${id}/answers`,
      { answers: [{ question_id, answer, amend }] },
      "channel.question.resolved",
      answer,
    );
  }
  now = await until(api, now, ({ awaiting_confirmation }) => awaiting_confirmation);
  const artifact_digest = now.artifact?.digest ?? "";
  now = await command(`/${id}/confirm`, { artifact_digest }, "channel.consensus.reached", artifact_digest);
  return { name, id, status: now.status, acknowledged };
}
