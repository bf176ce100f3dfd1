import { randomUUID } from "node:crypto";
import pg from "pg";
import type { Database } from "./database.js";
import { hintListeners } from "./hints.js";

const channel = "colloquy";
const coalesceMs = 40;
const reconnectMs = 1000;

/** Hints between processes, by NOTIFY. It stays out of the append, whose commits it would put in one queue. */
export function postgresHints(pool: pg.Pool, config: pg.ClientConfig): Pick<Database, "hint" | "onHint" | "close"> {
  const origin = `${randomUUID()} `;
  const listeners = hintListeners();
  const unsent = new Set<string>();
  let sending: Promise<void> | undefined;
  let listening: pg.Client | undefined;
  let isClosed = false;

  async function send(): Promise<void> {
    while (unsent.size > 0) {
      const payloads = [...unsent].map((id) => origin + id);
      unsent.clear();
      await pool.query("select pg_notify($1, id) from unnest($2::text[]) id", [channel, payloads]).catch(() => {});
      // The first hint goes at once, and a busy process then sends them in batches.
      await new Promise((resolve) => setTimeout(resolve, coalesceMs));
    }
    sending = undefined;
  }

  function listen(): void {
    if (isClosed || listening) return;
    const client = new pg.Client(config);
    listening = client;
    const retry = (): void => {
      if (listening !== client) return;
      listening = undefined;
      client.end().catch(() => {});
      setTimeout(listen, reconnectMs).unref();
    };
    client.on("error", retry).on("end", retry);
    client.on("notification", ({ payload = "" }) => {
      if (!payload.startsWith(origin)) listeners.tell(payload.slice(origin.length), false);
    });
    client
      .connect()
      .then(() => client.query(`listen ${channel}`))
      .catch(retry);
  }

  return {
    hint(discussionId: string): void {
      if (isClosed) return;
      listeners.tell(discussionId);
      unsent.add(discussionId);
      sending ??= send();
    },
    onHint(listener: (discussionId: string, isOwn: boolean) => void): () => void {
      listen();
      return listeners.add(listener);
    },
    async close(): Promise<void> {
      isClosed = true;
      await Promise.all([sending, listening?.end().catch(() => {})]);
    },
  };
}
