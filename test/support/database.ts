import { randomBytes } from "node:crypto";
import { afterAll } from "vitest";
import type { Database } from "../../store/database.js";
import { connectPostgres } from "../../store/postgres.js";

const opened: Database[] = [];
afterAll(() => Promise.all(opened.splice(0).map((db) => db.close())));

/** The URL of a new database on the test server: migrated, unless `empty`. It is dropped when the run ends. */
export async function testDatabaseUrl({ empty = false } = {}) {
  const { TEST_DATABASE_URL = "", TEST_DATABASE_TEMPLATE: template } = process.env;
  const name = `${template}_${randomBytes(6).toString("hex")}`;
  const admin = await connectPostgres(TEST_DATABASE_URL);
  await admin.query(`create database ${name} ${empty ? "" : `template ${template}`}`).finally(() => admin.close());
  const url = new URL(TEST_DATABASE_URL);
  url.pathname = name;
  return url.href;
}

/** A new, migrated database on real Postgres. It is closed when the test file ends. */
export async function testDatabase(options: { empty?: boolean } = {}): Promise<Database & { url: string }> {
  const url = await testDatabaseUrl(options);
  const db = await connectPostgres(url);
  opened.push(db);
  return { ...db, url };
}

/** The variables that put a `colloquy` process on the test servers, with a database and a task queue of its own. */
export async function testEnv() {
  return {
    DATABASE_URL: await testDatabaseUrl(),
    TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS ?? "",
    COLLOQUY_TASK_QUEUE: `test-${randomBytes(6).toString("hex")}`,
  };
}
