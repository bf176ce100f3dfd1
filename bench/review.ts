import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * `npx tsx bench/review.ts BRIEF` takes one sentence, the brief and ten copies of it through a whole rule review, each
 * in a new state folder. It counts Colloquy's process, the embedded database included, and not the Temporal server.
 */

const BIN = fileURLToPath(new URL("../bin/colloquy.js", import.meta.url));
const METER = `import { writeFileSync } from "node:fs";
process.on("exit", () => writeFileSync("usage.json", JSON.stringify(process.resourceUsage())));
await import(${JSON.stringify(BIN)});`;

function measure(name: string, text: string): void {
  const cwd = mkdtempSync(join(tmpdir(), "colloquy-bench-"));
  try {
    writeFileSync(join(cwd, "brief.md"), text);
    writeFileSync(join(cwd, "meter.mjs"), METER);
    const args = ["meter.mjs", "review", "brief.md", "--accept-recommended", "--unattended"];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
    if (status !== 0) throw new Error(`The review of ${name} ended with ${status}:\n${stderr.slice(-2000)}`);
    const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(join(cwd, "usage.json"), "utf8"));
    const seconds = ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1);
    console.log(`${name} (${Buffer.byteLength(text)} bytes): ${seconds} CPU s, peak ${usage.maxRSS >> 10} MiB`);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

const [path] = process.argv.slice(2);
if (path === undefined) throw new Error("Name a brief.");
const text = `${readFileSync(path, "utf8")}\n\n`;
measure("one sentence", "A reader must be able to delete a comment.\n");
measure("one copy", text);
measure("ten copies", text.repeat(10));
