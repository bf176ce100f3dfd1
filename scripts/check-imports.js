// Holds the source to the layout in docs/architecture.md.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { layers, layoutFaults } from "./import-rules.js";
import { root } from "./run.js";

const faults = layers
  .flat()
  .filter((folder) => existsSync(join(root, folder)))
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) => layoutFaults(file.replaceAll("\\", "/"), readFileSync(join(root, file), "utf8")));

for (const fault of faults) process.stderr.write(`${fault}\n`);
process.exitCode = faults.length > 0 ? 1 : 0;
