// Node spends about a millisecond on each module that it loads, and a review needs some 350 of ours.
import { rmSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { build } from "rolldown";

/**
 * Joins the compiled CLI into a few files in `dist/bundle`. What was loaded on demand still is, and no dependency is
 * copied in.
 * @type {(dist: string) => Promise<void>}
 */
export async function bundleCli(dist) {
  const dir = join(dist, "bundle");
  rmSync(dir, { recursive: true, force: true });
  const keepAddresses = {
    name: "keep-addresses",
    /** Modules find prompts and migrations beside themselves. @type {(code: string, file: string) => string} */
    transform(code, file) {
      const address = JSON.stringify(relative(dir, file).replaceAll("\\", "/"));
      return code.replaceAll("import.meta.url", `new URL(${address}, import.meta.url).href`);
    },
  };
  await build({
    input: join(dist, "cli/main.js"),
    platform: "node",
    external: (id) => !id.startsWith(".") && !isAbsolute(id),
    plugins: [keepAddresses],
    output: { dir, format: "esm", chunkFileNames: "[name].js" },
  });
}
