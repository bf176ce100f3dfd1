// How long `verify --all` takes on 40 signed briefs, against `--version`. Run: npm run build && npx tsx bench/verify.ts
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BRIEFS = 40;
const ROUNDS = 21;
const root = fileURLToPath(new URL("..", import.meta.url));
const dir = mkdtempSync(join(tmpdir(), "colloquy-bench-"));

function timed(...args: string[]): number {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [join(root, "bin/colloquy.js"), ...args], { cwd: dir });
  if (status !== 0) throw new Error(`colloquy ${args.join(" ")} gave exit ${status}: ${stderr}`);
  return performance.now() - began;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

try {
  for (const name of ["checkout.md", "checkout.answers.yaml"]) cpSync(join(root, "examples", name), join(dir, name));
  timed("review", "checkout.md", "--unattended");
  mkdirSync(join(dir, "docs"));
  for (const name of readdirSync(dir).filter((file) => file.startsWith("checkout."))) {
    for (let copy = 0; copy < BRIEFS; copy++) cpSync(join(dir, name), join(dir, "docs", `${copy}-${name}`));
  }
  writeFileSync(join(dir, "colloquy.yaml"), 'briefs: ["docs/**/*.md"]\n');
  // The two take turns, so that a busy machine slows both alike.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    version: timed("--version"),
    verify: timed("verify", "--all"),
  }));
  const version = median(rounds.map((round) => round.version));
  const verify = median(rounds.map((round) => round.verify));
  console.log(
    `--version ${version.toFixed(0)} ms, verify --all ${verify.toFixed(0)} ms: ${(verify / version).toFixed(2)} times`,
  );
} finally {
  rmSync(dir, { recursive: true, force: true });
}
