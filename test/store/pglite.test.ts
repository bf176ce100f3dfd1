import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, it, vi } from "vitest";
import { openPglite } from "../../store/pglite.js";
import { embeddedPostgresMajor } from "../../store/pglite-folder.js";
import { openSession } from "../../store/pglite-session.js";

const root = fs.mkdtempSync(join(tmpdir(), "colloquy-pglite-"));
const dir = join(root, "db");
afterAll(() => fs.rmSync(root, { recursive: true, force: true }));
afterEach(() => vi.restoreAllMocks());

/** A test that spies on the file system passes `openSession`, which keeps Postgres on the test's thread. */
async function open(table: string, session?: typeof openSession) {
  const db = await openPglite(dir, session);
  await db.query(`create table ${table} (n int, filler text)`);
  const insert = (n: number) => db.transaction((sql) => sql.query(`insert into ${table} values ($1)`, [n]));
  return { db, insert };
}

it("starts again after a creation that was cut short", async () => {
  fs.mkdirSync(`${dir}.new`);
  fs.writeFileSync(join(`${dir}.new`, "PG_VERSION"), embeddedPostgresMajor);
  await (await openPglite(dir)).close();
  expect(fs.readdirSync(root)).toEqual(["db"]);
  expect(fs.readFileSync(join(dir, "PG_VERSION"), "utf8").trim()).toBe(embeddedPostgresMajor);
});

it("really syncs every commit", async () => {
  const { db, insert } = await open("synced", openSession);
  const fsync = vi.spyOn(fs, "fsyncSync");
  for (let n = 0; n < 10; n += 1) {
    fsync.mockClear();
    await insert(n);
    expect(fsync).toHaveBeenCalled();
  }
  await db.close();
});

it("lets timers run during a long chain of queries, and checkpoints by itself", async () => {
  const { db, insert } = await open("busy");
  const checkpoint = () => db.query("select checkpoint_lsn::text from pg_control_checkpoint()");
  const before = await checkpoint();
  const timer = vi.fn();
  setTimeout(timer, 1);
  for (let n = 0; n < 1000; n += 1) await insert(n);
  expect(timer).toHaveBeenCalled();
  expect(await checkpoint()).not.toEqual(before);
  await db.close();
});

it("lets timers run during one long query", async () => {
  const db = await openPglite(dir);
  const timer = vi.fn();
  const counting = db.query("select count(*) from generate_series(1, 1000000)");
  setTimeout(timer, 1);
  expect(await counting).toEqual([{ count: 1_000_000 }]);
  expect(timer).toHaveBeenCalled();
  await db.close();
});

it("fails the transaction whose thread dies, and then goes on in a new one", async () => {
  const started = once(process, "worker");
  const { db, insert } = await open("revived");
  const [thread] = await started;
  await insert(1);
  const cut = db.transaction(async (sql) => {
    await sql.query("insert into revived values (2)");
    await thread.terminate();
    await sql.query("insert into revived values (3)");
  });
  await expect(cut).rejects.toMatchObject({ code: "unavailable" });
  await insert(4);
  expect(await db.query("select n from revived order by n")).toEqual([{ n: 1 }, { n: 4 }]);
  await db.close();
});

it("fails, where PGlite would hang, when it is used inside its own transaction", async () => {
  const db = await openPglite(dir);
  await expect(db.transaction(() => db.query("select 1"))).rejects.toThrow(/inside its own transaction/);
  await db.close();
});

it.each(["writeSync", "fsyncSync"] as const)("survives a disk that is full at %s", async (call) => {
  const { db, insert } = await open(call, openSession);
  await insert(1);
  const full = vi.spyOn(fs, call).mockImplementation(() => {
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  });
  for (const n of [2, 3]) {
    await expect(insert(n)).rejects.toMatchObject({ code: "unavailable", message: expect.stringMatching(/is full/) });
  }
  full.mockRestore();
  await insert(4);
  // As with any database, the commit that failed may have reached the disk.
  expect(await db.query(`select n from ${call} where n <> 2 order by n`)).toEqual([{ n: 1 }, { n: 4 }]);
  await db.close();
  expect(process.exitCode).toBeFalsy();
});

it("explains a folder of another Postgres version, and leaves it alone", async () => {
  const old = join(root, "old");
  fs.mkdirSync(old);
  fs.writeFileSync(join(old, "PG_VERSION"), "18\n");
  await expect(openPglite(old)).rejects.toThrow(/Postgres 18.*Postgres 19.*colloquy export/);
  expect(fs.readdirSync(old)).toEqual(["PG_VERSION"]);
});
