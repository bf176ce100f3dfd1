import { DefaultLogger, type LogEntry, Runtime } from "@temporalio/worker";
import type { Logger } from "pino";

let current: Logger | undefined;

// Routine here: a turn that has stored its reply is often voided, or its workflow over, before it reports.
const routine =
  /not found on completion|Activity not found|Task not found when completing|Error when recording heartbeat/i;

function forward({ level, message, meta }: LogEntry): void {
  const fields = { source: "temporal", workflow_id: meta?.workflowId, err: meta?.error };
  if (routine.test(message)) current?.debug(fields, message);
  else current?.[level === "ERROR" ? "error" : "warn"](fields, message);
}

/** Keeps the SDK off stdout, where its native half writes by default, and off our signals. */
export function installRuntime(log: Logger): void {
  const isInstalled = current !== undefined;
  current = log;
  if (isInstalled) return;
  Runtime.install({
    logger: new DefaultLogger("WARN", forward),
    telemetryOptions: { logging: { filter: { core: "WARN", other: "ERROR" }, forward: {} } },
    shutdownSignals: [],
  });
}
