import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import type { MemberConfig } from "../../contracts/config.js";
import { noUsage, type Usage } from "../../contracts/panel.js";
import { type Ask, addUsage, failed, type Outcome, schemaInWords, usageOf } from "../calling/attempt.js";
import { startWatchdog, type Watchdog } from "../calling/watchdog.js";
import { contextTools, MAX_READ_CHARS, MAX_TOOL_ROUNDS, runContextTool } from "./context-tools.js";
import type { Endpoint } from "./endpoint.js";
import { type Exchange, exchange } from "./exchange.js";
import { loadModel, type ModelFactory } from "./sdk.js";
import { faultOf, mayRefuseSchema, truncationFault } from "./verdict.js";

export interface ModelMember {
  member: MemberConfig;
  endpoint: Endpoint;
  secrets: string[];
  /** The endpoints that refused a schema and then answered without one. Shared by all members. */
  schemaless: Set<string>;
}

const READING_IS_OVER = "Nothing more can be read in this turn. Give your reply now, from what you have seen.";

/** One try at an answer: a single request, or several where the model reads listed context. */
export async function converse(who: ModelMember, ask: Ask): Promise<Outcome> {
  const model = await loadModel(who.endpoint);
  const watchdog = startWatchdog(who.member.timeouts, "tokens", ask.signal);
  try {
    return await untilAnswered(who, ask, model, watchdog);
  } finally {
    watchdog.stop();
  }
}

async function untilAnswered(who: ModelMember, ask: Ask, model: ModelFactory, watchdog: Watchdog): Promise<Outcome> {
  const { endpoint, member } = who;
  const endpointKey = `${endpoint.url} ${endpoint.model}`;
  const reads = ask.prompt.listed.length > 0;
  // These formats' servers either refuse a schema beside tools or let it shut the tools out.
  const clashes = reads && (endpoint.api === "openai-chat" || endpoint.api === "google");
  const offersSchema = member.structured_output !== false && !clashes && !who.schemaless.has(endpointKey);
  const checksTruncation = member.truncation_check ?? endpoint.api === "openai-chat";
  const history: LanguageModelV3Message[] = [];
  let sendsSchema = offersSchema;
  let usage = noUsage;
  let readChars = 0;

  for (let round = 0; round <= MAX_TOOL_ROUNDS + 1; round++) {
    const send = (): Promise<Exchange> =>
      exchange(model, endpoint.url, requestFor(who, ask, sendsSchema, history), watchdog);
    let result = await send();
    if (sendsSchema && mayRefuseSchema(result)) {
      sendsSchema = false;
      result = await send();
    }
    const promptChars = ask.prompt.shared.length + ask.prompt.own.length + readChars;
    usage = addUsage(usage, result.usage ?? estimate(result, promptChars));

    const expiry = watchdog.expiry();
    if (expiry) return failed("timeout", expiry, usage);
    const fault =
      faultOf(result, endpoint, who.secrets) ??
      (checksTruncation ? truncationFault(promptChars, result.usage?.input_tokens ?? 0) : null);
    if (fault) return { ...fault, usage };
    if (offersSchema && !sendsSchema) who.schemaless.add(endpointKey);

    const calls = result.content.filter((part) => part.type === "tool-call");
    if (calls.length === 0) {
      return result.text.trim()
        ? { ok: true, text: result.text, usage }
        : failed("error", "the reply was empty.", usage);
    }
    history.push(
      { role: "assistant", content: result.content.filter((part) => part.type !== "text" || part.text !== "") },
      {
        role: "tool",
        content: calls.map(({ toolCallId, toolName, input }) => {
          const spent = round >= MAX_TOOL_ROUNDS || readChars >= MAX_READ_CHARS;
          const value = spent ? READING_IS_OVER : runContextTool(toolName, input, ask.sources);
          readChars += value.length;
          return { type: "tool-result", toolCallId, toolName, output: { type: "text", value } };
        }),
      },
    );
  }
  return failed("error", `it was still reading context after ${MAX_TOOL_ROUNDS} rounds, and gave no reply.`, usage);
}

function requestFor(
  { member, endpoint }: ModelMember,
  { prompt, schema, repairing }: Ask,
  sendsSchema: boolean,
  history: LanguageModelV3Message[],
): LanguageModelV3CallOptions {
  const own = sendsSchema && !repairing ? prompt.own : `${prompt.own}\n\n${schemaInWords(schema)}`;
  const cached = { anthropic: { cacheControl: { type: "ephemeral" } } };
  // The others cache by prefix unasked, and some compatible servers take only plain text.
  const first: LanguageModelV3Message = {
    role: "user",
    content:
      endpoint.api === "anthropic"
        ? [
            { type: "text", text: prompt.shared, providerOptions: cached },
            { type: "text", text: own },
          ]
        : [{ type: "text", text: `${prompt.shared}\n\n${own}` }],
  };
  return {
    prompt: [first, ...history],
    responseFormat: sendsSchema ? { type: "json", name: "reply", schema } : undefined,
    tools: prompt.listed.length > 0 ? contextTools : undefined,
    maxOutputTokens: member.max_output_tokens,
    headers: member.headers,
    includeRawChunks: endpoint.api === "openai-responses",
    providerOptions: endpoint.api === "openai-responses" ? { openai: { store: false } } : undefined,
  };
}

/** A cut stream is billed but never reports its usage, and the budget must still bind. */
function estimate(result: Exchange, promptChars: number): Usage {
  return result.content.length > 0 ? usageOf(promptChars / 4, 0, result.text.length / 4) : noUsage;
}
