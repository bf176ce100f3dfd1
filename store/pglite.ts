import { AsyncLocalStorage } from "node:async_hooks";
import { resolve } from "node:path";
import type { Database, Sql } from "./database.js";
import { hintListeners } from "./hints.js";
import { outage } from "./outage.js";
import { openRemoteSession } from "./pglite-remote.js";
import type { Session } from "./pglite-session.js";

const writesBetweenUpkeep = 1000;
const onlyReads = /^\s*select\b/i;

/** Opens the embedded database in `dir`, creating it if need be. The caller must hold the state folder's lock. */
export async function openPglite(
  dir: string,
  open: (dataDir: string) => Promise<Session> = openRemoteSession,
): Promise<Database> {
  const dataDir = resolve(dir);
  const session = await open(dataDir);
  const listeners = hintListeners();
  const inTransaction = new AsyncLocalStorage<{ isOpen: boolean }>();
  let queue: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;
  let writes: number | undefined;

  const query = <Row>(text: string, params: unknown[] = []): Promise<Row[]> =>
    session.run({ text, params, mayRecover: true });
  const queryWithin = <Row>(text: string, params: unknown[] = []): Promise<Row[]> =>
    session.run({ text, params, mayRecover: false });

  function alone<T>(work: () => Promise<T>): Promise<T> {
    if (closing) return Promise.reject(outage(`the database in ${dataDir}`, new Error("it is closed")));
    if (inTransaction.getStore()?.isOpen) {
      return Promise.reject(new Error("The database was used inside its own transaction. Use the `sql` argument."));
    }
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  async function transact<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const scope = { isOpen: true };
    await query("begin");
    try {
      const result = await inTransaction.run(scope, () => work({ query: queryWithin }));
      await queryWithin("commit");
      return result;
    } catch (error) {
      await queryWithin("rollback").catch(() => {});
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
      closing ??= queue.then(session.close);
      return closing;
    },
  };
}
