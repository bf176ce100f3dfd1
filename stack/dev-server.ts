import { freePort, type Guarded, startGuarded } from "./guarded.js";

// The defaults suit a shared cluster. They add about 30 ms to each step of a lone discussion.
const tuning = {
  "history.transferProcessorMaxPollRPS": 1000,
  "history.timerProcessorMaxPollRPS": 1000,
  "system.enableActivityEagerExecution": true,
  "system.enableEagerWorkflowStart": true,
  "matching.numTaskqueueReadPartitions": 1,
  "matching.numTaskqueueWritePartitions": 1,
  "history.workflowIdReuseMinimalInterval": '"0s"',
};

export interface DevServer extends Guarded {
  port: number;
  address: string;
}

/** Starts Temporal's development server in memory, on loopback. It ends with this process at the latest. */
export async function startDevServer(binary: string, fixedPort?: number): Promise<DevServer> {
  for (let attempt = 1; ; attempt += 1) {
    const port = fixedPort ?? (await freePort());
    const args = [
      ...["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", String(port), "--log-level", "error"],
      ...Object.entries(tuning).flatMap(([key, value]) => ["--dynamic-config-value", `${key}=${value}`]),
    ];
    try {
      const server = await startGuarded({ command: binary, args, signal: "SIGKILL" }, port);
      return { ...server, port, address: `127.0.0.1:${port}` };
    } catch (error) {
      // It takes several ports that were free a moment before, and another process may get to one first.
      if (attempt === 3) throw error;
    }
  }
}
