import { existsSync } from "node:fs";
import { mkdir, open, readdir, readFile, rename, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { Refusal } from "../contracts/refusal.js";
import { syncPath } from "./pglite-fsync.js";

/** The Postgres inside the pinned PGlite. It opens no folder of another major version. */
export const embeddedPostgresMajor = "19";

// The build leaves an empty database here: unpacking it takes a third of the time that initdb does.
async function seed(): Promise<{ loadDataDir?: Blob }> {
  try {
    const file = createRequire(import.meta.url).resolve("#built/pglite-seed.tar.gz");
    return { loadDataDir: new Blob([await readFile(file)]) };
  } catch {
    return {};
  }
}

async function syncFiles(dir: string): Promise<void> {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const syncRest = async (): Promise<void> => {
    for (let file = files.pop(); file; file = files.pop()) {
      const handle = await open(file, "r+");
      await handle.sync().finally(() => handle.close());
    }
  };
  await Promise.all(Array.from({ length: 8 }, syncRest));
  for (const entry of entries) if (entry.isDirectory()) syncPath(join(entry.parentPath, entry.name));
  syncPath(dir);
}

/** Built aside and renamed, because a kill during creation leaves a folder that never opens. */
async function create(dir: string): Promise<void> {
  const draft = `${dir}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true, mode: 0o700 });
  await (await PGlite.create({ dataDir: draft, ...(await seed()) })).close();
  await syncFiles(draft);
  await rename(draft, dir);
  syncPath(dirname(dir));
}

/** Makes sure that `dir` holds a database that this PGlite can open. */
export async function prepareFolder(dir: string): Promise<void> {
  return !existsSync(dir) || (await readdir(dir)).length === 0 ? create(dir) : checkFolder(dir);
}

export async function checkFolder(dir: string): Promise<void> {
  const major = (await readFile(join(dir, "PG_VERSION"), "utf8").catch(() => "")).trim();
  if (major === embeddedPostgresMajor) return;
  throw new Refusal(
    "invalid_config",
    major === ""
      ? `${dir} is not a Colloquy database. Move it away, or choose another folder with --state.`
      : `${dir} was written by Postgres ${major}, and this Colloquy embeds Postgres ${embeddedPostgresMajor}. ` +
          "Run `colloquy export` with the version that wrote it, then `colloquy import` into a new --state folder.",
  );
}
