import { mkdirSync, writeFileSync } from "node:fs";
import { schemaFiles } from "./schema-files.js";

for (const [name, text] of schemaFiles()) {
  const file = new URL(`../schemas/${name}`, import.meta.url);
  mkdirSync(new URL(".", file), { recursive: true });
  writeFileSync(file, text);
}
