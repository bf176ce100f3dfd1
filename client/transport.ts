import { Refusal } from "../contracts/refusal.js";
import { refusalFrom } from "./problem.js";

export interface ClientOptions {
  /** The server's address. A path is kept, for a server behind a proxy's prefix. */
  url: string;
  token?: string;
  /** How often to try again when the server is out of reach or busy. Defaults to 4, over about 3 seconds. */
  retries?: number;
  /** How long one try may take, besides a long poll's own wait. Defaults to 120. */
  timeoutSeconds?: number;
  /** Ends every call of this client. */
  signal?: AbortSignal;
  fetch?: typeof fetch;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Give one to make a repeat safe across processes. The client's own retries need none. */
  idempotencyKey?: string;
}

export interface Call extends CallOptions {
  method: "GET" | "POST" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  body?: string;
  waitSeconds?: number;
}

export interface Answered {
  status: number;
  text: string;
}

export interface Transport {
  /** The whole response, after any retries. Anything but a 2xx is thrown as a Refusal. */
  send(call: Call): Promise<Answered>;
  /** One try with no time limit, for a response that is read as it comes. */
  open(call: Call): Promise<Response>;
  json<T>(call: Call): Promise<T>;
}

const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 30_000;

export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", stop);
      resolve();
    }, ms);
    signal?.addEventListener("abort", stop, { once: true });
  });
}

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function baseOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password) {
    throw new Refusal(
      "invalid_input",
      "The server's address must start with http:// or https:// and hold no user name or password.",
    );
  }
  return parsed.origin + parsed.pathname.replace(/\/+$/, "");
}

function headerValue(what: string, value: string): string {
  if (/^[\x20-\x7e]*$/.test(value)) return value;
  throw new Refusal("invalid_input", `The ${what} holds characters that HTTP cannot carry. Use printable ASCII.`);
}

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause instanceof Error) return causeOf(error.cause);
  return "code" in error && typeof error.code === "string" ? error.code : error.message;
}

export function createTransport(options: ClientOptions): Transport {
  const base = baseOf(options.url);
  const token = options.token?.trim();
  const authorization = token ? { authorization: `Bearer ${headerValue("token", token)}` } : undefined;

  const signalOf = (call: Call): AbortSignal =>
    AbortSignal.any([options.signal, call.signal].filter((signal) => signal !== undefined));

  function unreachable(error: unknown): Refusal {
    const message = `Colloquy at ${base} is out of reach (${causeOf(error)}). Check the address, then try again.`;
    return new Refusal("unavailable", message);
  }

  function request(call: Call, signal: AbortSignal): Promise<Response> {
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries(call.query ?? {})) if (value !== undefined) query.set(name, `${value}`);
    const search = query.toString();
    return (options.fetch ?? fetch)(`${base}${call.path}${search && `?${search}`}`, {
      method: call.method,
      body: call.body,
      // A followed redirect would turn a POST into a GET, and a lost command into a success.
      redirect: "manual",
      signal,
      headers: {
        accept: "application/json",
        ...authorization,
        ...(call.body !== undefined && { "content-type": "application/json" }),
        ...(call.idempotencyKey !== undefined && { "idempotency-key": call.idempotencyKey }),
        ...call.headers,
      },
    });
  }

  async function tryOnce(call: Call, signal: AbortSignal): Promise<Answered | { refusal: Refusal; delayMs: number }> {
    const limit = new AbortController();
    const seconds = Math.min((options.timeoutSeconds ?? 120) + (call.waitSeconds ?? 0), 86_400);
    const timer = setTimeout(() => limit.abort(new Error(`no answer in ${seconds} s`)), seconds * 1000);
    try {
      const response = await request(call, AbortSignal.any([signal, limit.signal]));
      const text = await response.text();
      if (response.ok) return { status: response.status, text };
      const delayMs = 1000 * (Number(response.headers.get("retry-after")) || 0);
      return { refusal: refusalFrom(base, response.status, text), delayMs };
    } catch (error) {
      signal.throwIfAborted();
      return { refusal: unreachable(error), delayMs: 0 };
    } finally {
      clearTimeout(timer);
    }
  }

  async function send(call: Call): Promise<Answered> {
    const signal = signalOf(call);
    // One key for all tries: a command whose response was lost is not applied twice.
    const key = call.method === "POST" ? headerValue("idempotency key", call.idempotencyKey ?? newKey()) : undefined;
    for (let tries = 0; ; tries++) {
      const result = await tryOnce({ ...call, idempotencyKey: key }, signal);
      if ("status" in result) return result;
      const passing = result.refusal.code === "unavailable" || result.refusal.code === "rate_limited";
      if (!passing || tries >= (options.retries ?? 4)) throw result.refusal;
      const backoff = FIRST_DELAY_MS * 2 ** tries * (0.75 + Math.random() / 2);
      await pause(Math.min(Math.max(result.delayMs, backoff), LONGEST_DELAY_MS), signal);
    }
  }

  async function open(call: Call): Promise<Response> {
    const signal = signalOf(call);
    const response = await request(call, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw unreachable(error);
    });
    if (!response.ok) throw refusalFrom(base, response.status, await response.text());
    return response;
  }

  return { send, open, json: async (call) => jsonOf(await send(call)) };
}

/** The shape is taken on trust, so that a newer server's added fields and values reach the caller. */
export function jsonOf<T>({ text }: Answered): T {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("unavailable", "The server's answer is not JSON. Check that the address is a Colloquy server's.");
  }
}
