import { parentPort, workerData } from "node:worker_threads";
import { Refusal, type RefusalCode } from "../contracts/refusal.js";
import { errorCode } from "./outage.js";
import { openSession, type Statement } from "./pglite-session.js";

export type Order = Statement | "open" | "close";

/** An error loses its class and its code on the way between threads, so both are spelt out. */
export type Outcome<Row = unknown> =
  { rows: Row[] } | { message: string; refusal: RefusalCode } | { message: string; code: string | undefined };

const opening = openSession(String(workerData));
let queue: Promise<unknown> = opening.catch(() => {});

async function carryOut(order: Order): Promise<Outcome> {
  try {
    const session = await opening;
    if (order === "close") await session.close();
    return { rows: typeof order === "string" ? [] : await session.run(order) };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return error instanceof Refusal ? { message, refusal: error.code } : { message, code: errorCode(error) };
  }
}

parentPort?.on("message", (order: Order) => {
  queue = queue.then(async () => parentPort?.postMessage(await carryOut(order)));
});
