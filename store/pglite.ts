import { AsyncLocalStorage } from "node:async_hooks";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { protocol } from "@electric-sql/pglite";
import { Refusal } from "../contracts/refusal.js";
import type { Database, Sql } from "./database.js";
import { hintListeners } from "./hints.js";
import { isOutageState, outage } from "./outage.js";
import { startEngine } from "./pglite-engine.js";
import { prepareFolder } from "./pglite-folder.js";

const yieldEveryMs = 20;
const writesBetweenUpkeep = 1000;
const onlyReads = /^\s*select\b/i;

/** Opens the embedded database in `dir`, creating it if need be. The caller must hold the state folder's lock. */
export async function openPglite(dir: string): Promise<Database> {
  const dataDir = resolve(dir);
  const where = `the database in ${dataDir}`;
  const cannotOpen = (error: unknown): never => {
    throw error instanceof Refusal ? error : outage(where, error);
  };
  await prepareFolder(dataDir).catch(cannotOpen);
  let engine = await startEngine(dataDir).catch(cannotOpen);
  const listeners = hintListeners();
  const inTransaction = new AsyncLocalStorage<{ isOpen: boolean }>();
  let queue: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;
  let lastYield = performance.now();
  let writes: number | undefined;

  async function query<Row>(text: string, params: unknown[] = []): Promise<Row[]> {
    // Queries run on this thread, and a chain of them would keep heartbeats and requests waiting.
    if (performance.now() - lastYield > yieldEveryMs) {
      await setImmediate();
      lastYield = performance.now();
    }
    const { pglite, crash } = engine;
    if (crash()) throw outage(where, crash());
    try {
      if (params.length > 0 || !text.includes(";")) return (await pglite.query<Row>(text, params)).rows;
      return ((await pglite.exec(text)).at(-1)?.rows ?? []) as Row[];
    } catch (error) {
      if (crash()) throw outage(where, crash());
      throw error instanceof protocol.messages.DatabaseError && isOutageState(error) ? outage(where, error) : error;
    }
  }

  function alone<T>(work: () => Promise<T>): Promise<T> {
    if (closing) return Promise.reject(outage(where, new Error("it is closed")));
    if (inTransaction.getStore()?.isOpen) {
      return Promise.reject(new Error("The database was used inside its own transaction. Use the `sql` argument."));
    }
    const result = queue.then(async () => {
      if (engine.crash()) engine = await startEngine(dataDir).catch(cannotOpen);
      return work();
    });
    queue = result.catch(() => {});
    return result;
  }

  async function transact<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const scope = { isOpen: true };
    await query("begin");
    try {
      const result = await inTransaction.run(scope, () => work({ query }));
      await query("commit");
      return result;
    } catch (error) {
      await query("rollback").catch(() => {});
      throw error;
    } finally {
      scope.isOpen = false;
    }
  }

  /** Single-user Postgres has no autovacuum and no checkpointer. */
  async function tidy(): Promise<void> {
    const tables = await query<{ name: string }>(
      "select quote_ident(tablename) as name from pg_tables where schemaname = 'public'",
    );
    if (tables.length > 0) await query(`vacuum ${tables.map(({ name }) => name).join(", ")}`);
    await query("checkpoint");
  }

  /** The count starts at Postgres's own, so that many short commands come to their upkeep as one long one does. */
  async function countWrite(): Promise<void> {
    const next = "select pg_snapshot_xmax(pg_current_snapshot())::text::bigint as id";
    writes = (writes ?? (await query<{ id: number }>(next))[0]?.id ?? 0) + 1;
    if (writes % writesBetweenUpkeep === 0) await tidy();
  }

  function write<T>(work: () => Promise<T>): Promise<T> {
    const result = alone(work);
    alone(countWrite).catch(() => {});
    return result;
  }

  return {
    query: <Row>(text: string, params?: unknown[]) =>
      (onlyReads.test(text) ? alone : write)(() => query<Row>(text, params)),
    transaction: <T>(work: (sql: Sql) => Promise<T>) => write(() => transact(work)),
    hint: listeners.tell,
    onHint: listeners.add,
    close(): Promise<void> {
      closing ??= queue.then(async () => {
        if (!engine.crash()) await engine.pglite.close();
      });
      return closing;
    },
  };
}
