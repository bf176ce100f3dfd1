import type { Event } from "../contracts/events/index.js";
import { Refusal } from "../contracts/refusal.js";
import { pause, type Transport } from "./transport.js";

const RECONNECT_MS = 1000;

async function* eventsOf(body: ReadableStream<Uint8Array>): AsyncGenerator<Event> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** Each event once and in order, across lost connections, until the server says that no more will come. */
export async function* followEvents(
  transport: Transport,
  path: string,
  after: number,
  signals: (AbortSignal | undefined)[],
): AsyncGenerator<Event> {
  const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
  let last = after;
  for (;;) {
    const before = last;
    try {
      const headers = { accept: "text/event-stream", "last-event-id": `${last}` };
      const response = await transport.open({ method: "GET", path, headers, signal });
      if (response.status === 204 || !response.body) return;
      for await (const event of eventsOf(response.body)) {
        last = event.version;
        yield event;
      }
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal && error.code !== "unavailable" && error.code !== "rate_limited") throw error;
    }
    if (last === before) await pause(RECONNECT_MS, signal);
  }
}
