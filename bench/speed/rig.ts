import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Config } from "../../contracts/config.js";
import { connectPostgres } from "../../store/postgres.js";
import { startPostgres } from "../../test/support/postgres-server.js";
import { startTemporal } from "../../test/support/temporal-server.js";
import { REVIEWERS } from "./shape.js";

/** The panels, each named for its model: the milliseconds that a call takes. */
export const PANELS = { instant: "0", paced: "2000", slow: "10000", skewed: "300-skewed" };

export interface RecordedCall {
  member: string;
  reply_type: string;
  prompt: string;
  reply: string;
}

/** What every contender shares: one Postgres that syncs to disk, one Temporal server and one mock model. */
export interface Rig {
  config: Config;
  folder: string;
  temporalAddress: string;
  newDatabase(name: string): Promise<string>;
  calls(): Promise<RecordedCall[]>;
  /** Runs at the end, last first. */
  defer(work: () => unknown): void;
  stop(): Promise<void>;
}

function configFor(base_url: string): Config {
  const panels = Object.values(PANELS).map((model) => {
    const reviewers = Object.fromEntries(REVIEWERS.map((id) => [id, { model, base_url }]));
    return [model, { members: { ...reviewers, synthesizer: { model, base_url, blind: false } } }];
  });
  return Config.parse({
    panels: Object.fromEntries(panels),
    providers: { [new URL(base_url).host]: { max_concurrent: 1000 } },
  });
}

export async function startRig(): Promise<Rig> {
  const model = fork(fileURLToPath(new URL("model.ts", import.meta.url)));
  const [[{ port }], postgres, temporal] = await Promise.all([
    once(model, "message"),
    startPostgres({ durable: true }),
    startTemporal(),
  ]);
  const folder = mkdtempSync(join(tmpdir(), "colloquy-bench-"));
  const deferred: (() => unknown)[] = [
    () => rmSync(folder, { recursive: true }),
    postgres.stop,
    temporal.stop,
    () => model.kill(),
  ];
  return {
    config: configFor(`http://127.0.0.1:${port}/v1`),
    folder,
    temporalAddress: temporal.address,
    async newDatabase(name) {
      const admin = await connectPostgres(postgres.url);
      await admin.query(`create database ${name}`).finally(() => admin.close());
      return postgres.url.replace(/postgres$/, name);
    },
    calls: async () => (await fetch(`http://127.0.0.1:${port}/calls`)).json() as Promise<RecordedCall[]>,
    defer: (work) => void deferred.push(work),
    async stop() {
      for (const work of deferred.toReversed()) await work();
    },
  };
}
