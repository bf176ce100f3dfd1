// Only starts and stops what an embedded review cannot do without: PGlite, Temporal and a worker.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { setTimeout } from "node:timers/promises";

const [folder, binary, port] = process.argv.slice(2);
const temporal = spawn(binary, ["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port], {
  stdio: "ignore",
});
const { PGlite } = await import("@electric-sql/pglite");
const db = await PGlite.create(folder);
const { DefaultLogger, NativeConnection, Runtime, Worker } = await import("@temporalio/worker");
Runtime.install({ logger: new DefaultLogger("ERROR") });
let connection;
while (!connection)
  connection = await NativeConnection.connect({ address: `127.0.0.1:${port}` }).catch(() => setTimeout(20));
const codePath = createRequire(import.meta.url).resolve("../../dist/workflow-bundle.js");
const worker = await Worker.create({ connection, taskQueue: "floor", workflowBundle: { codePath } });
await worker.runUntil(db.query("select 1"));
await Promise.all([connection.close(), db.close()]);
temporal.kill("SIGKILL");
await once(temporal, "exit");
