import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import type { Event } from "../../contracts/events/index.js";
import { connectPostgres } from "../../store/postgres.js";
import { seeded } from "../support/seeded.js";
import { startCluster } from "./cluster.js";
import { type Injected, injectFaults } from "./faults.js";
import { startModel } from "./model.js";
import { ownCase, request } from "./owner.js";
import { ledgerViolations, paidForTwice } from "./verdict.js";

const { SEED = "1", DISCUSSIONS = "200", FAULTS = "100" } = process.env;
const endsWithinMs = 600_000;

it(`${DISCUSSIONS} discussions at once lose nothing to ${FAULTS} faults (seed ${SEED})`, async () => {
  const model = await startModel((call) => setTimeout(seeded(SEED, call.turn)() * 4000));
  onTestFinished(model.stop);
  const cluster = await startCluster(model.config);
  onTestFinished(cluster.stop);
  const began = Date.now();
  const faults: Injected[] = [];
  const cases: Awaited<ReturnType<typeof ownCase>>[] = [];
  const unfinished = new Set<string>();

  // An owner who has finished starts another brief, so that the last fault meets as much work as the first.
  async function owner(index: number) {
    const random = seeded(SEED, "owner", index);
    // More owners think for longer, so that a small machine is busy and not swamped.
    const think = () => setTimeout(random() * 150 * Number(DISCUSSIONS));
    for (let round = 0; round === 0 || faults.length < Number(FAULTS); round += 1) {
      unfinished.add(`${index}x${round}`);
      cases.push(await ownCase(cluster, `${index}x${round}`, think));
      unfinished.delete(`${index}x${round}`);
    }
  }
  const owners = Promise.all(Array.from({ length: Number(DISCUSSIONS) }, (_, index) => owner(index)));
  const isBusy = () => model.calls.filter(({ end }) => end === Infinity).length >= Math.min(10, Number(DISCUSSIONS));
  const injecting = injectFaults(cluster, Number(FAULTS), SEED, faults, isBusy);
  await Promise.race([owners, injecting.then(() => setTimeout(endsWithinMs, undefined, { ref: false }))]);
  expect([...unfinished]).toEqual([]);

  const violations: string[] = [];
  for (const { id, name, status, acknowledged } of cases) {
    const { events } = await request<{ events: Event[] }>(cluster, `/${id}/events?limit=500`);
    const found = [...(status === "signed" ? [] : [status]), ...ledgerViolations(acknowledged, events)];
    violations.push(...found.map((violation) => `case-${name}: ${violation}`));
  }
  const db = await connectPostgres(cluster.postgres.url);
  const stored = await db.query("select status, count(*) from discussions group by status").finally(db.close);
  const audit = await cluster.run("audit");
  const stops = await Promise.all(
    ["api-0", "api-1", "worker-0", "worker-1"].map((name) => cluster.end(name, "SIGTERM")),
  );

  const { calls } = model;
  const kinds = [...new Set(faults.map(({ kind }) => kind))].sort();
  console.log({
    seconds: Math.round((Date.now() - began) / 1000),
    faults: Object.fromEntries(kinds.map((kind) => [kind, faults.filter((fault) => fault.kind === kind).length])),
    discussions: cases.length,
    acknowledged_commands: cases.flatMap(({ acknowledged }) => acknowledged).length,
    model_calls: calls.length,
    repeated: calls.length - new Set(calls.map(({ turn }) => turn)).size,
  });
  if (process.env.LOGS) writeFileSync(join(process.env.LOGS, "run.json"), JSON.stringify({ faults, calls }));
  const twice = paidForTwice(calls, faults);
  expect.soft(violations).toEqual([]);
  expect.soft(stored).toEqual([{ status: "signed", count: cases.length }]);
  expect.soft(audit.code, audit.stdout + audit.stderr).toBe(0);
  expect.soft(twice.slice(0, 5), `${twice.length} calls were repeated for no reason`).toEqual([]);
  expect.soft(stops.map((stop) => stop?.code)).toEqual([0, 0, 0, 0]);
  expect.soft(cluster.mishaps).toEqual([]);
});
