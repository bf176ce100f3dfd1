import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Logger } from "pino";
import { Refusal } from "../contracts/refusal.js";
import { startDevServer } from "./dev-server.js";
import type { StackOptions } from "./options.js";
import { fromCondaForge, provideTemporal } from "./temporal-binary.js";
import { type TemporalSettings, temporalSettings } from "./temporal-settings.js";

export interface TemporalServer extends TemporalSettings {
  stop(): Promise<void>;
}

/** The SDK offers its download only as part of starting a server. */
async function fromSdkDownload(folder: string, log: Logger): Promise<string> {
  (await import("./temporal-runtime.js")).installRuntime(log);
  const { TestWorkflowEnvironment } = await import("@temporalio/testing");
  const executable = { type: "cached-download", downloadDir: folder } as const;
  const started = await TestWorkflowEnvironment.createLocal({ server: { executable, extraArgs: ["-o", "none"] } });
  await started.teardown();
  const file = (await readdir(folder)).find((name) => name.startsWith("temporal"));
  if (!file) throw new Error("the SDK's download left no binary");
  return join(folder, file);
}

/** The server that the environment names, else a development server of our own, restarted if it dies. */
export async function temporalServer({ env, notify }: StackOptions, log: Logger): Promise<TemporalServer> {
  const named = temporalSettings(env);
  if (named) return { ...named, stop: async () => {} };

  const sources = [fromCondaForge, (folder: string) => fromSdkDownload(folder, log)];
  const binary = await provideTemporal(env, sources, () => notify?.("Fetching the Temporal CLI, once."));
  let server = await startDevServer(binary).catch((error: Error) => {
    throw new Refusal("unavailable", `${error.message}. Check that it is the Temporal CLI, or set TEMPORAL_ADDRESS.`);
  });
  let isStopped = false;

  async function keepAlive(): Promise<void> {
    for (let output = await server.ended; !isStopped; output = await server.ended) {
      log.warn({ output }, "the embedded Temporal server ended, and is being restarted");
      server = await startDevServer(binary, server.port).catch(() => setTimeout(1000, server));
      if (isStopped) await server.stop();
    }
  }

  const keeping = keepAlive();
  return {
    namespace: "default",
    connection: { address: server.address },
    async stop(): Promise<void> {
      isStopped = true;
      await Promise.all([server.stop(), keeping]);
    },
  };
}
