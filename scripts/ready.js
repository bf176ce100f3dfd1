// Installs and builds whatever is missing, so that `npm start` and `npm test` work on a fresh clone.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { readJson, root, run } from "./run.js";

/** @type {() => boolean} */
function isInstalled() {
  try {
    // A linked node_modules is someone else's to keep, and `npm ci` would empty it.
    if (lstatSync(join(root, "node_modules")).isSymbolicLink()) return true;
    const installed = readJson("node_modules/.package-lock.json").packages;
    return Object.entries(readJson("package-lock.json").packages).every(
      ([path, { version, optional, devOptional }]) =>
        path === "" || installed[path]?.version === version || ((optional || devOptional) && !installed[path]),
    );
  } catch {
    return false;
  }
}

if (!isInstalled()) {
  process.stderr.write("Installing dependencies...\n");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
    shell: process.platform === "win32",
  });
}
await import("./build.js");
