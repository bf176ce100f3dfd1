import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, runTool } from "./run.js";

for (const project of [".", "web"].filter((folder) => existsSync(join(root, folder, "tsconfig.json")))) {
  runTool("typescript", "tsc", ["--noEmit", "--project", project]);
}
