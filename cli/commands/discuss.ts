import type { Client } from "../../client/index.js";
import type { Discussion } from "../../contracts/discussion.js";
import { Refusal } from "../../contracts/refusal.js";
import type { Submission } from "../../contracts/requests.js";
import { chat } from "../discuss/chat.js";
import { readAlong } from "../discuss/reading.js";
import { carryOn } from "../discuss/saying.js";
import { submissionOf } from "../discuss/submission.js";
import { type Exit, exitOfStatus } from "../exit.js";
import { badUsage, type Invocation } from "../invocation.js";
import { styled } from "../output.js";
import { briefLines, whoTookPart } from "../show/discussion.js";
import { canPrompt } from "../terminal/prompt.js";
import { openLink, stopSignal } from "../waiting.js";

const FORMATS = ["hosted", "moderated", "debate"] as const;
const CHOOSE_FORMAT = `Choose how to discuss it: add --format ${FORMATS.join(", --format ")}.`;
const OPENING_FLAGS = ["panel", "model", "agent", "context", "channel", "set", "unattended"];

/** Without a format, the one argument names a discussion that is under way. */
function requireReference({ args, flags }: Invocation): string {
  const [ref = ""] = args;
  if (args.length !== 1 || /\s/.test(ref)) throw badUsage(CHOOSE_FORMAT);
  const idle = OPENING_FLAGS.find((flag) => flags.on(flag));
  if (idle) throw badUsage(`--${idle} is for a new topic. ${CHOOSE_FORMAT} To go on with ${ref}, leave it out.`);
  return ref;
}

async function enter({ out, flags }: Invocation, client: Client, wanted: Submission | string): Promise<Discussion> {
  if (typeof wanted === "string") {
    const discussion = await client.discussion(wanted).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.code !== "not_found") throw error;
      throw badUsage(`There is no discussion or channel "${wanted}". Is it a new topic? ${CHOOSE_FORMAT}`);
    });
    if (discussion.format === "review") throw badUsage(`${wanted} is a review. Go on with \`colloquy review BRIEF\`.`);
    return carryOn(client, discussion, flags.integer("max-tokens"));
  }
  const [before] = (await client.list({ channel: wanted.channel, limit: 1 })).discussions;
  if (before?.format === "review" && before.outcome === null) {
    throw badUsage(`The channel ${wanted.channel} has a review under way, which this would end. Name another.`);
  }
  const { created, discussion } = await client.submit(wanted);
  if (created && before?.outcome === null) {
    out.note(styled("yellow", `This starts afresh and closes ${before.id}, whose topic, panel or settings differed.`));
  }
  return discussion.status === "stalled" && !created ? carryOn(client, discussion) : discussion;
}

export async function run(cli: Invocation): Promise<Exit> {
  const { flags, out } = cli;
  const format = flags.choice("format", FORMATS);
  const wanted = format ? await submissionOf(cli, format) : requireReference(cli);
  const isLive = canPrompt(cli) && !flags.on("no-wait") && !flags.on("unattended");
  const { signal, release } = stopSignal(cli);
  const link = openLink(cli);
  try {
    const discussion = await link.use({ temporal: true }, async ({ client }) => {
      const entered = await enter(cli, client, wanted);
      if (isLive) return chat(out, client, entered, signal);
      return (await readAlong(cli, client, entered, { after: 0, signal })).discussion;
    });
    const lines = [...whoTookPart(discussion), ...briefLines(cli, discussion)];
    if (out.json) out.note(...lines);
    out.result(discussion, lines);
    return exitOfStatus[discussion.status];
  } finally {
    await link.close();
    release();
  }
}
