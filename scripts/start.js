// `npm start`: any command, or with no arguments the example, reviewed in a copy so that the checkout stays clean.
import { cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.js";

if (process.argv.length > 2) {
  // npm moves to the checkout's root, and the user's paths are relative to where they stand.
  process.chdir(process.env.INIT_CWD ?? ".");
} else {
  const folder = join(".colloquy", "example");
  process.chdir(root);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync("examples").filter((name) => /^checkout\.(md|answers\.yaml)$/.test(name))) {
    cpSync(join("examples", file), join(folder, file));
  }
  process.argv.push("review", join(folder, "checkout.md"), "--channel", "example", "--state", join(folder, "state"));
}
await import("../bin/colloquy.js");
