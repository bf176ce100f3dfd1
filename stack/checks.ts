import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { checkSchema } from "../store/migrate.js";
import { startDevServer } from "./dev-server.js";
import type { StackOptions } from "./options.js";
import { type Env, findConda } from "./programs.js";
import { findTemporal } from "./temporal-binary.js";
import { type TemporalSettings, temporalSettings } from "./temporal-settings.js";

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

async function databaseServer(url: string): Promise<string> {
  const db = await (await import("../store/postgres.js")).connectPostgres(url);
  try {
    const [row] = await db.query<{ server_version: string }>("show server_version");
    const { from, to } = await checkSchema(db);
    return `Postgres ${row?.server_version}, schema version ${from}${from < to ? `; the next start makes it ${to}` : ""}`;
  } finally {
    await db.close();
  }
}

async function embeddedDatabase(state: string): Promise<string> {
  let existing = resolve(state);
  while (!existsSync(existing)) existing = dirname(existing);
  if (!statSync(existing).isDirectory()) throw new Error(`${existing} is not a folder. Choose another with --state.`);
  accessSync(existing, constants.W_OK);
  const dir = join(state, "db");
  if (!existsSync(dir)) return `embedded; it will be created in ${dir}`;
  await (await import("../store/pglite-folder.js")).checkFolder(dir);
  return `embedded, in ${dir}`;
}

async function reach(settings: TemporalSettings): Promise<void> {
  const client = (await import("./workflow-runs.js")).temporalClient(settings);
  await client.check().finally(client.close);
}

async function temporal(env: Env): Promise<string> {
  const named = temporalSettings(env);
  if (named) return reach(named).then(() => `${named.connection.address}, namespace ${named.namespace}`);
  const binary = findTemporal(env);
  if (!binary) {
    return `not installed; the first review will fetch it from ${findConda(env) ? "conda-forge" : "Temporal's site"}`;
  }
  await (await startDevServer(binary)).stop();
  return `embedded, run from ${binary}`;
}

function check(name: string, detail: Promise<string>): Promise<Check> {
  return detail.then(
    (text) => ({ name, ok: true, detail: text }),
    (error: Error) => ({ name, ok: false, detail: error.message }),
  );
}

export function checks({ env, state }: StackOptions): Promise<Check[]> {
  return Promise.all([
    check("database", env.DATABASE_URL ? databaseServer(env.DATABASE_URL) : embeddedDatabase(state)),
    check("temporal", temporal(env)),
  ]);
}
