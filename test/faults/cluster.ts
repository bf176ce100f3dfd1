import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort } from "../../stack/guarded.js";
import { temporalClient } from "../../stack/workflow-runs.js";
import { colloquy } from "../support/colloquy-process.js";
import { startPostgres } from "../support/postgres-server.js";
import { startTemporal } from "../support/temporal-server.js";
import { startProxy } from "./proxy.js";

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Two API and two worker processes, on a Postgres and a Temporal that are theirs alone. */
export async function startCluster(config: string) {
  const folder = mkdtempSync(join(tmpdir(), "colloquy-faults-"));
  writeFileSync(join(folder, "colloquy.yaml"), config);
  const postgres = await startPostgres({ durable: true });
  const proxy = await startProxy(postgres.port);
  let temporal = await startTemporal();
  const env = {
    DATABASE_URL: postgres.url.replace(String(postgres.port), String(proxy.port)),
    TEMPORAL_ADDRESS: temporal.address,
    COLLOQUY_LOG_LEVEL: "warn",
  };
  const running = new Map<string, ReturnType<typeof colloquy>>();
  /** Processes that ended though nobody ended them, and errors that any of them logged. */
  const mishaps: string[] = [];
  const ports = [await freePort(), await freePort()];

  function start(name: string, args: string[]) {
    const started = colloquy(args, folder, { ...env, MODEL_KEY: name });
    running.set(name, started);
    started.ended.then(({ code, stderr }) => {
      if (running.get(name) === started) mishaps.push(`${name} ended by itself with ${code}: ${stderr.slice(-2000)}`);
      const bugs = stderr
        .split("\n")
        .filter((line) => /"level":"(error|fatal)"/.test(line) && !/"temporal"/.test(line));
      mishaps.push(...bugs.slice(0, 3).map((line) => `${name} logged ${line}`));
      if (process.env.LOGS) writeFileSync(join(process.env.LOGS, `${name}.log`), stderr, { flag: "a" });
    });
    return started;
  }

  const startApi = (index: number) =>
    start(`api-${index}`, ["serve", "--no-worker", "--port", String(ports[index]), "--json"]).url();

  async function startWorker(index: number) {
    const worker = start(`worker-${index}`, ["worker"]);
    // It has started once it has polled Temporal.
    const { client, close } = temporalClient({ namespace: "default", connection: { address: temporal.address } });
    const request = { namespace: "default", taskQueue: { name: "colloquy" } };
    while (worker.child.exitCode === null) {
      const { pollers = [] } = await client.workflowService.describeTaskQueue(request).catch(() => ({ pollers: [] }));
      if (pollers.some(({ identity }) => identity?.startsWith(`${worker.child.pid}@`))) break;
      await setTimeout(200);
    }
    await close();
  }

  async function end(name: string, signal?: NodeJS.Signals) {
    const ending = running.get(name);
    running.delete(name);
    return ending?.end(signal);
  }

  const run = (...args: string[]) => colloquy([...args, "--json"], folder, env).ended;
  // All four start at once on an empty database, so they also race to migrate it.
  const [urls] = await Promise.all([Promise.all([0, 1].map(startApi)), ...[0, 1].map(startWorker)]);
  const { token } = JSON.parse((await run("token", "create", "--role", "owner")).stdout);

  return {
    ...{ urls, token, postgres, proxy, mishaps, run, startApi, startWorker, end },
    signal: (name: string, signal: NodeJS.Signals) => running.get(name)?.child.kill(signal),
    stopTemporal: () => temporal.stop(),
    /** It keeps nothing on disk, so it comes back knowing of no workflow. */
    async startTemporal() {
      temporal = await startTemporal(temporal.port);
    },
    async stop() {
      await Promise.all([...running.keys()].map((name) => end(name)));
      proxy.stop();
      await Promise.all([postgres.stop(), temporal.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
