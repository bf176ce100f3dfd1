import { APICallError } from "@ai-sdk/provider";
import { z } from "zod";
import { limits } from "../../contracts/limits.js";
import { type Failed, failed, failedForGood } from "../calling/attempt.js";
import { excerpt } from "../calling/secrets.js";
import { symptoms } from "../calling/symptoms.js";
import type { Endpoint } from "./endpoint.js";
import type { Exchange } from "./exchange.js";

const WithMessage = z.object({ message: z.string() });
const ErrorBody = z.object({ error: z.union([z.string(), WithMessage.transform((error) => error.message)]) });

/** Why an exchange is no answer, or null when it is whole. The order is that of M27, steps 2 to 6. */
export function faultOf(exchange: Exchange, endpoint: Endpoint, secrets: string[]): Failed | null {
  const { wire, errors, finish } = exchange;
  if (wire.status === null) {
    const cause = excerpt(describe(errors[0]), secrets);
    if (!wire.sent) return failedForGood("error", `no request could be made: ${cause}. Check the member's settings.`);
    const message = `could not reach ${new URL(endpoint.url).origin}: ${cause}. Check that it is up, and the base URL.`;
    return { ...failed("error", message), retry: { after_ms: null } };
  }
  if (!wire.is_stream) return statusFault(wire.status, exchange, endpoint, secrets);
  if (exchange.text.length > limits.reply_bytes) {
    return failed("error", `the reply ran past ${limits.reply_bytes} bytes and was discarded.`);
  }

  const reported = errors.map(describe).filter((text) => !/without a finish reason/.test(text));
  if (reported[0] !== undefined) {
    const said = excerpt(reported[0], secrets);
    const limited = symptoms.rateLimit.test(said);
    const fault = failed(limited ? "ratelimited" : "error", `the stream ended in an error: ${said}`);
    return limited || symptoms.overloaded.test(said) ? { ...fault, retry: { after_ms: null } } : fault;
  }
  if (finish?.unified === "length" || (exchange.incomplete && finish?.raw === undefined)) {
    return failed("error", "the reply hit the output limit and was discarded. Raise max_output_tokens.");
  }
  // Servers have many words for stopping to call a tool, and no reply is taken from such a message.
  const callsTool = finish?.raw !== undefined && exchange.content.some((part) => part.type === "tool-call");
  const stopped = finish?.unified === "stop" || finish?.unified === "tool-calls" || callsTool;
  if (finish?.raw !== undefined && !stopped) {
    return failed("error", `the model stopped early (${excerpt(finish.raw, secrets)}), so the reply was discarded.`);
  }
  const whole = endpoint.api === "openai-chat" ? /(^|\n)data: ?\[DONE\]/.test(wire.text) : stopped;
  return whole ? null : failed("error", "the stream was cut before its end, so the reply was discarded.");
}

/** Whether the request may pass without its schema. Endpoints word that refusal too freely to ask for more. */
export function mayRefuseSchema({ wire }: Exchange): boolean {
  if (wire.is_stream || wire.status === null || wire.status === 429) return false;
  const { refusedKey, unknownModel, promptTooLong, noCredit, refusedSchema } = symptoms;
  if (refusedSchema.test(wire.text)) return true;
  const other = [refusedKey, unknownModel, promptTooLong, noCredit].some((symptom) => symptom.test(wire.text));
  return !other && (wire.status === 400 || wire.status === 422);
}

/** M28: local servers drop the start of a prompt that overflows their window, and say nothing. */
export function truncationFault(promptChars: number, promptTokens: number): Failed | null {
  const isWindowSize = promptTokens >= 2048 && Number.isInteger(Math.log2(promptTokens));
  if (promptTokens === 0 || (promptTokens >= Math.floor(promptChars / 8) && !isWindowSize)) return null;
  return failedForGood(
    "error",
    `the endpoint counted ${promptTokens} tokens in a prompt of ${promptChars} characters, so it may have cut the ` +
      "prompt; the reply was discarded. Raise the server's context length, or set truncation_check: false.",
  );
}

function statusFault(status: number, exchange: Exchange, endpoint: Endpoint, secrets: string[]): Failed {
  const body = exchange.wire.text;
  const said = `HTTP ${status}: ${excerpt(messageIn(body), secrets) || "no text"}`;
  const retry = { after_ms: retryAfter(exchange) };
  if (status === 402 || symptoms.noCredit.test(body)) {
    return failedForGood("ratelimited", `the account is out of credit (${said}). Add credit, then resume.`);
  }
  if (status === 429 || (status !== 200 && status !== 401 && symptoms.rateLimit.test(body))) {
    const message = `rate limited (${said}). Resume later, or lower providers.${endpoint.provider}.max_concurrent.`;
    return { ...failed("ratelimited", message), retry };
  }
  if (status >= 500 || status === 408 || status === 409) {
    return { ...failed("error", `the endpoint failed (${said}). Resume when it is back.`), retry };
  }
  if (status === 401 || status === 403 || symptoms.refusedKey.test(body)) {
    return endpoint.key
      ? failedForGood("error", `the key was refused (${said}). Check ${endpoint.key_variable}.`)
      : failedForGood("error", `the endpoint wants a key (${said}). Set ${endpoint.key_variable ?? "api_key_env"}.`);
  }
  if (status === 200) return failed("error", `the answer was not a stream (${said}). Check the base URL.`);
  if (status === 404 || symptoms.unknownModel.test(body)) {
    return failedForGood("error", `the model "${endpoint.model}" was not found (${said}). Check model and base_url.`);
  }
  if (status === 413 || symptoms.promptTooLong.test(body)) {
    const next = "Lower policy.inline_context_chars, or choose a model with a larger window.";
    return failedForGood("error", `the prompt is too long for the model (${said}). ${next}`);
  }
  if (status < 400) return failedForGood("error", `the endpoint redirects (${said}). Give its final URL as base_url.`);
  return failedForGood("error", `the request was refused (${said}). Check the member's settings.`);
}

/** Seconds or a date in the standard header; OpenAI adds milliseconds, and Google puts it in the body. */
function retryAfter({ errors: [error], wire }: Exchange): number | null {
  const headers = APICallError.isInstance(error) ? error.responseHeaders : undefined;
  const header = headers?.["retry-after"] || /"retryDelay":\s*"([\d.]+)s"/.exec(wire.text)?.[1];
  const readings = [Number(headers?.["retry-after-ms"]), Number(header) * 1000, Date.parse(header ?? "") - Date.now()];
  const ms = readings.find(Number.isFinite);
  return ms === undefined ? null : Math.min(Math.max(ms, 0), 86_400_000);
}

function messageIn(body: string): string {
  try {
    return ErrorBody.parse(JSON.parse(body)).error;
  } catch {
    return body;
  }
}

function describe(error: unknown): string {
  if (error instanceof AggregateError) return describe(error.errors[0]);
  return WithMessage.safeParse(error).data?.message || ErrorBody.safeParse(error).data?.error || JSON.stringify(error);
}
