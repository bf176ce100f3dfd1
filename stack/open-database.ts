import { join } from "node:path";
import type { Database } from "../store/database.js";
import { type Migrated, migrate } from "../store/migrate.js";
import type { StackOptions } from "./options.js";

/** The server that DATABASE_URL names, else the embedded database, whose folder the caller must hold. */
export async function openDatabase({ env, state }: StackOptions): Promise<{ db: Database; migrated: Migrated }> {
  const db = env.DATABASE_URL
    ? await (await import("../store/postgres.js")).connectPostgres(env.DATABASE_URL)
    : await (await import("../store/pglite.js")).openPglite(join(state, "db"));
  try {
    return { db, migrated: await migrate(db) };
  } catch (error) {
    await db.close();
    throw error;
  }
}
