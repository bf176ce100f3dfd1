import { type IncomingMessage, request as plainRequest } from "node:http";
import { request as tlsRequest } from "node:https";
import { limits } from "../../contracts/limits.js";

/** Each token travels in an envelope some hundred times its size. */
const MAX_STREAM_BYTES = 128 * limits.reply_bytes;
const MAX_ERROR_BYTES = 64 * 1024;

/** What M27 needs to know of one request and the SDK does not tell. */
export interface Wire {
  fetch: typeof fetch;
  sent: boolean;
  status: number | null;
  is_stream: boolean;
  /** The start of a body that is not a stream, or the end of one that is. */
  text: string;
}

/**
 * A `fetch` for one request. The built-in one gives up on a silent server after 300 s whatever the member's timers
 * say, and would carry a key header along a redirect.
 */
export function openWire(base: URL, heard: () => void): Wire {
  const wire: Wire = { fetch: send, sent: false, status: null, is_stream: false, text: "" };

  function send(input: string | URL | Request, init?: RequestInit): Promise<Response> {
    const url = new URL(String(input));
    for (const [name, value] of base.searchParams) url.searchParams.set(name, value);
    url.username = base.username;
    url.password = base.password;
    const options = {
      method: init?.method,
      headers: Object.fromEntries(new Headers(init?.headers)),
      signal: init?.signal ?? undefined,
    };
    return new Promise((resolve, reject) => {
      const request = (url.protocol === "https:" ? tlsRequest : plainRequest)(url, options, (response) => {
        heard();
        wire.status = response.statusCode ?? 0;
        receive(response).then(resolve, reject);
      });
      wire.sent = true;
      request.on("error", reject).end(init?.body);
    });
  }

  async function receive(response: IncomingMessage): Promise<Response> {
    const status = response.statusCode ?? 0;
    const headers = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
    if (status === 200 && !/json|html/i.test(response.headers["content-type"] ?? "")) {
      wire.is_stream = true;
      return new Response(streamOf(response), { status, headers });
    }
    for await (const chunk of response.setEncoding("utf8")) {
      wire.text += chunk;
      if (wire.text.length > MAX_ERROR_BYTES) break;
    }
    // The SDK is to treat every such answer as an error; `wire.status` keeps the true one.
    return new Response(wire.text, { status: 400, headers });
  }

  function streamOf(response: IncomingMessage): ReadableStream<Uint8Array> {
    let bytes = 0;
    let open = true;
    return new ReadableStream({
      start(controller): void {
        response.on("data", (chunk: Buffer) => {
          heard();
          bytes += chunk.length;
          wire.text = (wire.text + chunk.subarray(-256).toString("latin1")).slice(-256);
          if (bytes > MAX_STREAM_BYTES) response.destroy();
          else if (open) controller.enqueue(chunk);
        });
        // A broken connection ends the stream as a clean one does: what did arrive is read, and found incomplete.
        response.on("error", () => undefined);
        response.on("close", () => open && controller.close());
      },
      cancel(): void {
        open = false;
        response.destroy();
      },
    });
  }

  return wire;
}
