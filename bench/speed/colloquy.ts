import { type Client, createClient } from "../../dist/client/client.js";
import { connect } from "../../dist/stack/index.js";
import { BRIEF } from "./replies.js";
import type { Rig } from "./rig.js";
import { shapeOf } from "./shape.js";

/** Runs one standard discussion to its end, with calls of the named model. */
export type Contender = (model: string) => Promise<unknown>;

export interface Stack {
  client: Client;
  databaseUrl: string;
}

/** The built product, API and worker in this process, on a database of its own. */
export async function startStack(rig: Rig, name: string): Promise<Stack> {
  const databaseUrl = await rig.newDatabase(name);
  const env = { DATABASE_URL: databaseUrl, TEMPORAL_ADDRESS: rig.temporalAddress, COLLOQUY_TASK_QUEUE: name };
  const stack = await connect({
    state: `${rig.folder}/${name}`,
    config: rig.config,
    configDir: rig.folder,
    env,
    temporal: true,
  });
  rig.defer(stack.close);
  return { client: createClient(stack), databaseUrl };
}

let channels = 0;

/** Submits over HTTP, and plays an owner who answers the one blocking question and confirms at once. */
export async function review(client: Client, panel: string, { confirms = true } = {}): Promise<string> {
  let { discussion: now } = await client.submit({ channel: `bench-${++channels}`, panel, brief: { text: BRIEF } });
  while (now.status !== "signed" && (confirms || !now.awaiting_confirmation)) {
    const asked = now.questions.find(({ blocking }) => blocking);
    if (asked) now = await client.answer(now.id, { answers: [{ question_id: asked.id, accept: true }] });
    else if (now.awaiting_confirmation && now.artifact) now = await client.confirm(now.id, now.artifact.digest);
    else if (now.status === "running")
      now = await client.discussion(now.id, { after_version: now.version, wait: 60, until: "owner" });
    else throw new Error(`The discussion is ${now.status}: ${JSON.stringify(now.stalls)}`);
  }
  const turns = shapeOf(panel.endsWith("skewed")).length;
  if (now.usage.turns !== turns)
    throw new Error(`The discussion took ${now.usage.turns} turns, and its shape has ${turns}.`);
  return now.id;
}
