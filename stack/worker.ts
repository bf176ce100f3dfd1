import { createRequire } from "node:module";
import { setTimeout } from "node:timers/promises";
import { NativeConnection, Worker, type WorkerOptions } from "@temporalio/worker";
import { globalHandlers } from "@temporalio/worker/lib/workflow/vm-shared";
import type { Logger } from "pino";
import { installRuntime } from "./temporal-runtime.js";
import type { TemporalSettings } from "./temporal-settings.js";

export interface WorkerSettings {
  taskQueue: string;
  activities: object;
  /** How long running turns get to finish at a stop. The rest are taken again elsewhere. */
  graceMs: number;
  maxTurns: number;
  /** Runs the workflows on this thread. Their own takes half a second to start, and pays off only under load. */
  sameThread?: boolean;
}

export const workflowBundle = (): { codePath: string } => ({
  codePath: createRequire(import.meta.url).resolve("#built/workflow-bundle.js"),
});

function workerOptions({
  taskQueue,
  activities,
  graceMs,
  maxTurns,
  sameThread,
}: WorkerSettings): WorkerOptions & { isolateExecutionTimeout: string } {
  return {
    // The SDK's deadlock timer counts wall time. When it fires in a process that was only suspended, Node aborts.
    // The option is honoured and not published; this is the value of the SDK's debug mode.
    isolateExecutionTimeout: "4294967295ms",
    debugMode: sameThread,
    taskQueue,
    activities,
    workflowBundle: workflowBundle(),
    // A run that cannot replay fails, where it would retry for ever, and the sweeper starts anew from the ledger.
    workflowFailureErrorTypes: { "*": ["NondeterminismError", "Error"] },
    // The default keeps a dead worker's discussions waiting for ten seconds.
    stickyQueueScheduleToStartTimeout: "2s",
    // A voided turn learns of it through a heartbeat, and spends tokens until then.
    maxHeartbeatThrottleInterval: "2s",
    // Turns wait on models and hardly use this process.
    maxConcurrentActivityTaskExecutions: maxTurns,
    maxEagerActivityReservationsPerWorkflowTask: 16,
    maxCachedWorkflows: 1000,
    shutdownGraceTime: Math.max(graceMs, 1),
    shutdownForceTime: graceMs + 5000,
  };
}

/** Runs a worker until it is stopped. It waits for Temporal to be there, and starts again after a fatal error. */
export function startWorker(temporal: TemporalSettings, settings: WorkerSettings, log: Logger): () => Promise<void> {
  installRuntime(log);
  const stopping = new AbortController();
  const stopped = new Promise((resolve) => stopping.signal.addEventListener("abort", resolve));

  async function runOnce(): Promise<void> {
    const connection = await NativeConnection.connect(temporal.connection);
    try {
      if (stopping.signal.aborted) return;
      const worker = await Worker.create({ ...workerOptions(settings), connection, namespace: temporal.namespace });
      // For its stack trace query the SDK hooks every promise of the workflows' thread, at several times their cost.
      if (settings.sameThread) globalHandlers.uninstall();
      await worker.runUntil(stopped);
    } finally {
      await connection.close().catch(() => {});
    }
  }

  async function keepRunning(): Promise<void> {
    for (let pauseMs = 100; !stopping.signal.aborted; pauseMs = Math.min(pauseMs * 2, 3000)) {
      await runOnce().catch((err: unknown) => log.warn({ err }, "the worker cannot use Temporal"));
      await setTimeout(pauseMs, undefined, stopping).catch(() => {});
    }
  }

  const running = keepRunning();
  return () => {
    log.info({ grace_ms: settings.graceMs }, "the worker is stopping once its running turns have finished");
    stopping.abort();
    return running;
  };
}
