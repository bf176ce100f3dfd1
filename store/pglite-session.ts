import { protocol } from "@electric-sql/pglite";
import { Refusal } from "../contracts/refusal.js";
import { isOutageState, outage } from "./outage.js";
import { startEngine } from "./pglite-engine.js";
import { prepareFolder } from "./pglite-folder.js";

export interface Statement {
  text: string;
  params: unknown[];
  /** Whether Postgres may be started again for it after a crash. In the middle of a transaction it may not. */
  mayRecover: boolean;
}

/** The embedded database's one connection. */
export interface Session {
  run<Row>(statement: Statement): Promise<Row[]>;
  close(): Promise<void>;
}

/** Runs Postgres on the calling thread, creating its folder if need be. */
export async function openSession(dataDir: string): Promise<Session> {
  const where = `the database in ${dataDir}`;
  const cannotOpen = (error: unknown): never => {
    throw error instanceof Refusal ? error : outage(where, error);
  };
  await prepareFolder(dataDir).catch(cannotOpen);
  let engine = await startEngine(dataDir).catch(cannotOpen);
  return {
    async run<Row>({ text, params, mayRecover }: Statement): Promise<Row[]> {
      if (mayRecover && engine.crash()) engine = await startEngine(dataDir).catch(cannotOpen);
      const { pglite, crash } = engine;
      if (crash()) throw outage(where, crash());
      try {
        if (params.length > 0 || !text.includes(";")) return (await pglite.query<Row>(text, params)).rows;
        return ((await pglite.exec(text)).at(-1)?.rows ?? []) as Row[];
      } catch (error) {
        if (crash()) throw outage(where, crash());
        throw error instanceof protocol.messages.DatabaseError && isOutageState(error) ? outage(where, error) : error;
      }
    },
    async close(): Promise<void> {
      if (!engine.crash()) await engine.pglite.close();
    },
  };
}
