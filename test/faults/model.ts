import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface ModelCall {
  /** The same for every call that pays for one turn. */
  turn: string;
  case: string;
  /** The process that called, known by its key. */
  caller: string;
  start: number;
  end: number;
}

export const briefOf = (name: string) =>
  `# Export\n\nThe export of case-${name} is a CSV file.\n\nAn export holds at most 500 rows.\n`;

const questions: Record<string, object> = {
  arch: { question: "How long is an export kept?", recommended_answer: "Seven days." },
  critic: { question: "Who may download an export?", recommended_answer: "Its author." },
  product_pm: { question: "How many rows can an export hold?", kind: "fact", target_member_id: "arch" },
};

function replyTo(type: string, member: string, prompt: string): object {
  const field = (name: string) => new RegExp(`^${name}: (\\S+)`, "m").exec(prompt)?.[1];
  const summary = "Read it all.";
  if (type === "channel_contribution") return { summary, questions: [{ id: "q1", ...questions[member] }] };
  if (type === "channel_question_dedup") return { ledger_digest: field("ledger_digest"), groups: [] };
  if (type === "channel_cross_review") {
    const evidence_refs = [{ source: "brief", quote: "An export holds at most 500 rows." }];
    return { summary, outcome: "resolved", answer: "500.", evidence_refs };
  }
  if (type === "channel_synthesis") {
    return {
      title: "Export",
      summary: "A CSV export.",
      acceptance_criteria: [{ id: "AC-1", criterion: "500 rows export as CSV.", requirement_ids: ["R1", "R2"] }],
      requirement_coverage: [{ requirement_ids: ["R1-R2"], status: "covered", prd_refs: ["AC-1"] }],
    };
  }
  return { verdict: "signed", artifact_digest: field("artifact_digest"), summary };
}

/** A model on loopback that takes `briefOf` through eight turns, and records each call that it would charge for. */
export async function startModel(think: (call: ModelCall) => Promise<unknown>) {
  const calls: ModelCall[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const { model: member, messages } = body as { model: string; messages: { content: string | { text: string }[] }[] };
    const prompt = messages
      .flatMap(({ content }) => [content].flat().map((part) => Object(part).text ?? part))
      .join("\n");
    const [, type = ""] = /^reply_type: (\S+)/m.exec(prompt) ?? [];
    const [, name = ""] = /case-(\w+)/.exec(prompt) ?? [];
    const caller = request.headers.authorization?.replace("Bearer ", "") ?? "";
    const call = { turn: `${name} ${member} ${type}`, case: name, caller, start: Date.now(), end: Infinity };
    calls.push(call);
    response.on("close", () => Object.assign(call, { end: Date.now() }));
    await think(call);
    const content = JSON.stringify(replyTo(type, member, prompt));
    const usage = { prompt_tokens: 1 + 2 * Math.floor(prompt.length / 8), completion_tokens: 100 };
    const chunk = { id: "1", choices: [{ index: 0, delta: { content }, finish_reason: "stop" }], usage };
    response.setHeader("content-type", "text/event-stream").end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  server.keepAliveTimeout = 0;
  await once(server, "listening");

  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const members = Object.keys(questions).map((id) => [id, { model: id, base_url, api_key_env: "MODEL_KEY" }]);
  return {
    calls,
    /** JSON is YAML, so this can be written to colloquy.yaml. */
    config: JSON.stringify({
      panels: { default: { leader: "product_pm", synthesizer: "product_pm", members: Object.fromEntries(members) } },
      providers: { [new URL(base_url).host]: { max_concurrent: 1000 } },
    }),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
