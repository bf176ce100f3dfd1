import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { Refusal } from "../contracts/refusal.js";
import { outage } from "./outage.js";
import type { Session, Statement } from "./pglite-session.js";
import type { Order, Outcome } from "./pglite-thread.js";

interface Thread {
  send<Row>(order: Order): Promise<Row[]>;
  hasEnded(): boolean;
  end(): Promise<unknown>;
}

function startThread(dataDir: string): Thread {
  const script = createRequire(import.meta.url).resolve("#built/store/pglite-thread.js");
  const worker = new Worker(script, { workerData: dataDir, execArgv: [] });
  // The thread answers in the order in which it was asked.
  const waiting: ((outcome: Outcome<never>) => void)[] = [];
  let last: Outcome<never> | undefined;

  function ended(cause: unknown): void {
    last ??= { refusal: "unavailable", message: outage(`the database in ${dataDir}`, cause).message };
    for (const settle of waiting.splice(0)) settle(last);
  }

  worker.on("error", ended).on("exit", () => ended(new Error("its thread ended")));
  worker.on("message", (outcome: Outcome<never>) => {
    waiting.shift()?.(outcome);
    if (waiting.length === 0) worker.unref();
  });
  return {
    async send<Row>(order: Order): Promise<Row[]> {
      const outcome =
        last ??
        (await new Promise<Outcome<Row>>((settle) => {
          worker.postMessage(order);
          worker.ref();
          waiting.push(settle);
        }));
      if ("rows" in outcome) return outcome.rows;
      if ("refusal" in outcome) throw new Refusal(outcome.refusal, outcome.message);
      throw Object.assign(new Error(outcome.message), { code: outcome.code });
    },
    hasEnded: () => last !== undefined,
    end: () => worker.terminate(),
  };
}

async function openThread(dataDir: string): Promise<Thread> {
  const thread = startThread(dataDir);
  try {
    await thread.send("open");
    return thread;
  } catch (error) {
    await thread.end();
    throw error;
  }
}

/** Runs Postgres on a thread of its own, where neither its start nor a long query holds up heartbeats and requests. */
export async function openRemoteSession(dataDir: string): Promise<Session> {
  let thread = await openThread(dataDir);
  return {
    async run<Row>(statement: Statement): Promise<Row[]> {
      if (statement.mayRecover && thread.hasEnded()) thread = await openThread(dataDir);
      return thread.send(statement);
    },
    async close(): Promise<void> {
      if (!thread.hasEnded()) await thread.send("close").finally(thread.end);
    },
  };
}
