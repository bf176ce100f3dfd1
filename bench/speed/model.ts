import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { replyTo } from "./replies.js";
import { FACTS } from "./shape.js";

// The mock model, in a process of its own. Its name is `MS` or `MS-skewed`: how long a call takes.
// GET /calls gives the last prompt and reply of each member and reply type, in the order of their first call.

interface Body {
  model: string;
  messages: { content: string }[];
}

const calls = new Map<string, { member: string; reply_type: string; prompt: string; reply: string }>();
const replies = new Map<string, string>();

const server = createServer(async (request, response) => {
  if (request.method === "GET") return void response.end(JSON.stringify([...calls.values()]));
  const began = performance.now();
  const { model, messages } = (await json(request)) as Body;
  const prompt = messages.map(({ content }) => content).join("\n\n");
  const line = (key: string): string => new RegExp(`^${key}: (\\S+)`, "m").exec(prompt)?.[1] ?? "";
  const [member, reply_type, skewed] = [line("member_id"), line("reply_type"), model.endsWith("skewed")];
  const key = [member, reply_type, skewed, line("ledger_digest"), line("artifact_digest")].join();
  const content = replies.get(key) ?? replyTo(line, skewed);
  replies.set(key, content);
  calls.set(`${member} ${reply_type}`, { member, reply_type, prompt, reply: content });
  const weight =
    skewed && reply_type === "channel_cross_review" ? FACTS.find((fact) => fact.member === member)?.weight : 1;
  const left = Number.parseInt(model, 10) * (weight ?? 1) - (performance.now() - began);
  if (left > 0) await setTimeout(left);
  const usage = { prompt_tokens: 1 + 2 * Math.floor(prompt.length / 8), completion_tokens: 2000 };
  const chunk = { id: "1", choices: [{ index: 0, delta: { content }, finish_reason: "stop" }], usage };
  response.setHeader("content-type", "text/event-stream").end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
});
server.keepAliveTimeout = 0;
server.listen({ port: 0, host: "127.0.0.1", backlog: 2000 }, () => process.send?.(server.address()));
process.on("disconnect", () => process.exit());
