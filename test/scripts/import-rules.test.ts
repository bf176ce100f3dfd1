import { expect, it } from "vitest";
import { layoutFaults } from "../../scripts/import-rules.js";

it.each([
  ["store/a.ts", 'import { x } from "../service/x.js";'],
  ["ledger/review/a.ts", 'import type {\n  X,\n} from "../../documents/x.js";'],
  ["api/a.ts", 'export * from "../cli/x.js";'],
  ["ledger/a.ts", 'const { x } = await import("../documents/x.js");'],
  ["web/a.tsx", 'import { x } from "../ledger/x.js";'],
  ["workflows/a.ts", 'import { x } from "../contracts/x.js";'],
  ["workflows/a.ts", 'import "node:fs";'],
  ["workflows/a.ts", 'console.log("hello");'],
  ["ledger/a.ts", 'import { readFileSync } from "node:fs";'],
  ["ledger/a.ts", "const now = Date.now();"],
  ["documents/a.ts", "const id = Math.random();"],
])("refuses in %s: %s", (file, code) => {
  expect(layoutFaults(file, `// First line.\n${code}`)).toEqual([expect.stringContaining(`${file}:2: `)]);
});

it.each([
  ["cli/a.ts", 'import { x } from "../contracts/x.js";'],
  ["ledger/review/a.ts", 'import { x } from "../x.js";'],
  ["workflows/a.ts", 'import type { X } from "../contracts/x.js";'],
  ["contracts/a.ts", 'import { createHash } from "node:crypto";'],
  ["ledger/a.ts", "// Never Date.now(): the time comes with the command.\nconst at = new Date(now);"],
])("allows in %s: %s", (file, code) => {
  expect(layoutFaults(file, code)).toEqual([]);
});
