// Installs the peers if they are missing. They are kept out of the product's own dependencies.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { run } from "../scripts/run.js";

if (!existsSync(new URL("node_modules/.package-lock.json", import.meta.url))) {
  const prefix = fileURLToPath(new URL(".", import.meta.url));
  run("npm", ["ci", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"]);
}
