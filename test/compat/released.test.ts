import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { Config } from "../../contracts/config.js";
import { migrate } from "../../store/migrate.js";
import { startApi } from "../support/api.js";
import { checkout, colloquy } from "../support/colloquy-process.js";
import { testDatabase, testEnv } from "../support/database.js";
import { recordOf } from "./record.js";
import { adminOf } from "./server.js";

const root = join(checkout, "test/fixtures/released");

// A failure here is a fault of the code. Never write a released folder again to mend it.
describe.each(readdirSync(root).filter((name) => !name.endsWith(".json")))("what release %s wrote", (release) => {
  const read = (name: string) => readFileSync(join(root, release, name), "utf8");
  const record = JSON.parse(read("record.json"));

  function copy() {
    const cwd = mkdtempSync(join(tmpdir(), "colloquy-released-"));
    onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
    cpSync(join(root, release), cwd, { recursive: true });
    return cwd;
  }

  async function expectWhole({ url, adminToken }) {
    const { admin, playOut, signOff } = await adminOf(url, adminToken);
    expect(await admin.audit()).toMatchObject({ ok: true, discussions: record.length, faults: [] });
    expect(await recordOf(admin)).toEqual(record);
    expect(new Set(record.map(({ format }) => format)).size).toBeGreaterThanOrEqual(4);

    expect(await signOff("open")).toMatchObject({ status: "signed" });
    await admin.act("moderated", { action: "end" });
    expect(await playOut("moderated")).toMatchObject({ status: "concluded" });
    expect(await admin.audit()).toMatchObject({ ok: true });
  }

  it("the ledger migrates, passes the audit, reads as it did, and its open discussions go on", async () => {
    const db = await testDatabase({ empty: true });
    await db.query(read("ledger.sql"));
    expect((await migrate(db)).from).toBeGreaterThan(0);
    await expectWhole(await startApi({ db }));
  });

  it("the export imports, and does the same", async () => {
    const api = await startApi();
    await api.admin.import(read("export.jsonl"));
    await expectWhole(api);
  });

  it("the sign-off file verifies under its key, and fails for another brief", async () => {
    const cwd = copy();
    const verify = () =>
      colloquy(["verify", "checkout.md", "--public-key", "colloquy.pub", "--require-owner"], cwd).ended;
    expect(await verify()).toMatchObject({ code: 0 });
    writeFileSync(join(cwd, "checkout.md"), `${read("checkout.md")}\nA guest may pay twice.\n`);
    expect(await verify()).toMatchObject({ code: 1 });
  });

  it("the answers file alone gives a new ledger every answer", async () => {
    const [cwd, env] = [copy(), await testEnv()];
    for (const name of ["checkout.prd.md", "checkout.signoff.json"]) rmSync(join(cwd, name));
    const run = async (...args) => JSON.parse((await colloquy([...args, "--json"], cwd, env).ended).stdout);
    const { id } = await run("review", "checkout.md", "--panel", "outside", "--no-wait");
    const { questions } = await run("questions", id, "--all");
    const answered = record.find(({ channel }) => channel === "checkout").questions.filter(([, , , answer]) => answer);
    expect(answered.length).toBeGreaterThan(0);
    expect(questions.map((one) => [one.id, one.status, one.question, one.resolution?.answer])).toEqual(
      expect.arrayContaining(answered),
    );
  });

  it("the config keeps every value", () => {
    const written = parse(read("colloquy.yaml"));
    expect(Config.parse(written)).toMatchObject(written);
  });
});
