import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it } from "vitest";
import { descendants, survivors } from "../support/processes.js";

async function parentOfTemporal() {
  const script = `
    const { startDevServer } = await import(${JSON.stringify(new URL("../../dist/stack/dev-server.js", import.meta.url))});
    console.log((await startDevServer(process.env.COLLOQUY_TEMPORAL_BIN)).port);`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", script]);
  await once(parent.stdout, "data");
  const started = descendants(parent.pid);
  expect(started.map(({ command }) => command)).toEqual([
    expect.stringContaining("guard.cjs"),
    expect.stringContaining("start-dev"),
  ]);
  return { parent, started };
}

it("leaves no process behind when the parent is killed", async () => {
  const { parent, started } = await parentOfTemporal();
  parent.kill("SIGKILL");
  await expect.poll(() => survivors(started), { timeout: 20_000 }).toEqual([]);
});

it("leaves none when the guard itself is killed", async () => {
  const { started } = await parentOfTemporal();
  process.kill(Number(started[0]?.pid), "SIGKILL");
  await expect.poll(() => survivors(started), { timeout: 20_000 }).toEqual([]);
});
