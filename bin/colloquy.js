#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";

const main = new URL("../dist/bundle/main.js", import.meta.url);

if (existsSync(main)) {
  // Node 22 and later keep compiled code between runs.
  module.enableCompileCache?.();
  await import(main.href);
} else {
  process.stderr.write("Colloquy is not built. Run `npm ci` in its checkout, or use `npm start -s -- ARGS` there.\n");
  process.exitCode = 2;
}
