import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import type { Database } from "../../store/database.js";
import { migrate, schemaVersion } from "../../store/migrate.js";
import { openPglite } from "../../store/pglite.js";
import { testDatabase } from "../support/database.js";

const root = mkdtempSync(join(tmpdir(), "colloquy [test] (db) "));
afterAll(() => rmSync(root, { recursive: true, force: true }));

function migrations(...scripts: string[]) {
  const folder = mkdtempSync(join(root, "migrations-"));
  for (const [index, sql] of scripts.entries()) writeFileSync(join(folder, `00${index + 1}.do.step.sql`), sql);
  return folder;
}

describe.each([
  ["pg", () => testDatabase({ empty: true })],
  ["PGlite", () => openPglite(join(root, "db"))],
])("the database on %s", (_driver, open) => {
  let db: Database;
  beforeAll(async () => {
    db = await open();
    await db.query("create table counter (id int primary key, n bigint); insert into counter values (1, 0)");
  });
  afterAll(() => db.close());

  it("gives the same JavaScript values", async () => {
    const rows = await db.query(
      "select $1::int8 as big, $2::bytea as bytes, $3::jsonb as json, $4::text[] as list, $5::timestamptz as at",
      [2 ** 50, new Uint8Array([0, 255]), JSON.stringify([{ a: "中" }]), ["a,b", '"'], new Date(1234)],
    );
    expect(rows).toStrictEqual([
      { big: 2 ** 50, bytes: new Uint8Array([0, 255]), json: [{ a: "中" }], list: ["a,b", '"'], at: new Date(1234) },
    ]);
  });

  it("keeps nothing of a transaction that throws", async () => {
    const failing = db.transaction(async (sql) => {
      await sql.query("insert into counter values (2, 0)");
      await sql.query("insert into counter values ($1, 0)", [1]);
    });
    await expect(failing).rejects.toMatchObject({ code: "23505" });
    expect(await db.query("select id from counter")).toEqual([{ id: 1 }]);
  });

  it("keeps concurrent transactions apart", async () => {
    const increment = () =>
      db.transaction(async (sql) => {
        const [row] = await sql.query<{ n: number }>("select n from counter for update");
        await sql.query("update counter set n = $1", [Number(row?.n) + 1]);
      });
    await Promise.all(Array.from({ length: 40 }, increment));
    expect(await db.query("select n from counter")).toEqual([{ n: 40 }]);
  });

  it("tells listeners of a hint until they leave, even if one throws", () => {
    const heard = vi.fn();
    const leave = [db.onHint(() => JSON.parse("{")), db.onHint(heard)];
    db.hint("a");
    for (const stop of leave) stop();
    db.hint("b");
    expect(heard.mock.calls).toEqual([["a", true]]);
  });

  it("migrates once when asked twice at once, whole or not at all, and refuses a newer schema", async () => {
    const steps = ["create table a (x int); create table b (x int);", "create table c (x int);"];
    const results = await Promise.all([migrate(db, migrations(...steps)), migrate(db, migrations(...steps))]);
    expect(results.map(({ from }) => from).sort()).toEqual([0, 2]);

    await expect(migrate(db, migrations(...steps, "create table d (x int);", "nonsense;"))).rejects.toThrow();
    expect(await schemaVersion(db)).toBe(2);
    expect(await db.query("select to_regclass('d')::text as d")).toEqual([{ d: null }]);

    await expect(migrate(db, migrations(...steps.slice(0, 1)))).rejects.toThrow(/version 2.*version 1/);
  });
});
