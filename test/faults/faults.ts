import { setTimeout } from "node:timers/promises";
import type { Cluster } from "./cluster.js";

export interface Injected {
  kind: string;
  start: number;
  end: number;
  /** The worker that it struck, whose calls may fairly be made again. */
  worker?: string;
}

type Fault = (cluster: Cluster, index: number, random: () => number) => Promise<Partial<Injected>>;

/** Each does its damage, then mends the machine and leaves the discussions to mend themselves. */
export const faults: Record<string, Fault> = {
  async "kill a worker"(cluster, index) {
    await cluster.end(`worker-${index}`);
    const end = Date.now();
    await cluster.startWorker(index);
    return { end, worker: `worker-${index}` };
  },
  async "kill an API"(cluster, index) {
    await cluster.end(`api-${index}`);
    await cluster.startApi(index);
    return {};
  },
  async "crash Postgres"({ postgres }, _index, random) {
    await postgres.crash();
    await setTimeout(random() * 2000);
    await postgres.start();
    return {};
  },
  async "cut connections just after a commit"({ proxy }) {
    const wanted = proxy.cutsMade() + 10;
    proxy.cutAfterCommits(10);
    for (const deadline = Date.now() + 60_000; proxy.cutsMade() < wanted; await setTimeout(50)) {
      if (Date.now() > deadline) throw new Error("Nothing has committed for a minute.");
    }
    return {};
  },
  async "freeze a worker past its lease"(cluster, index, random) {
    cluster.signal(`worker-${index}`, "SIGSTOP");
    await setTimeout(16_000 + random() * 8000);
    cluster.signal(`worker-${index}`, "SIGCONT");
    return { worker: `worker-${index}` };
  },
  async "wipe Temporal"(cluster, _index, random) {
    await cluster.stopTemporal();
    await setTimeout(random() * 12_000);
    await cluster.startTemporal();
    return {};
  },
};

/** Every kind once, in a seeded order, then every kind again, until `count` are done. */
export async function injectFaults(cluster: Cluster, count: number, random: () => number, log: Injected[]) {
  let deck: [string, Fault][] = [];
  while (log.length < count) {
    if (deck.length === 0) deck = Object.entries(faults);
    for (const [kind, fault] of deck.splice(Math.floor(random() * deck.length), 1)) {
      await setTimeout(1000 + random() * 4000);
      const start = Date.now();
      const outcome = await fault(cluster, Math.floor(random() * 2), random);
      log.push({ kind, start, end: Date.now(), ...outcome });
      console.log(`${log.length} of ${count}: ${kind}`);
      if (cluster.mishaps.length > 0) throw new Error(cluster.mishaps.join("\n"));
    }
  }
}
