// Installs the three agent CLIs afresh, and runs test/clients against them where they can reach nothing but a mock.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "./run.js";

const CLIENTS = ["@anthropic-ai/claude-code", "@openai/codex", "@google/gemini-cli"];
const ISOLATE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

if (spawnSync("unshare", [...ISOLATE, "true"], { stdio: "inherit" }).status !== 0) {
  console.error("test:clients needs a network namespace of its own: Linux, with unshare, ip and user namespaces.");
  process.exit(2);
}

await import("./ready.js");
const { fromCondaForge, provideTemporal } = await import("../dist/stack/temporal-binary.js");
const temporal = await provideTemporal(process.env, [fromCondaForge]);

const folder = mkdtempSync(join(tmpdir(), "colloquy-clients-"));
try {
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefix", folder, ...CLIENTS], { stdio: "inherit" });
  execFileSync("npm", ["list", "--depth=0", "--prefix", folder], { stdio: "inherit" });
  mkdirSync(join(folder, "home"));
  const bin = join(folder, "node_modules/.bin");
  const env = [
    `PATH=${bin}:${dirname(process.execPath)}:/usr/bin:/bin`,
    `HOME=${join(folder, "home")}`,
    `TEST_CLIENTS_BIN=${bin}`,
    `COLLOQUY_TEMPORAL_BIN=${temporal}`,
    "NO_COLOR=1",
  ];
  const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/clients/vitest.config.ts"];
  const command = ["env", "-i", ...env, process.execPath, ...vitest, ...process.argv.slice(2)];
  process.exitCode = spawnSync("unshare", [...ISOLATE, ...command], { cwd: root, stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
