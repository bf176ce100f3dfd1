import { type Extension, PGlite, types } from "@electric-sql/pglite";
import { realFsync } from "./pglite-fsync.js";

/** The internals that we wrap, which is one reason why PGlite's version is pinned. */
interface Wasm {
  FS: { quit(): void };
  stackRestore(pointer: number): void;
  _PostgresMainLoopOnce(): void;
  _PostgresSendReadyForQueryIfNecessary(): void;
}

export interface Engine {
  pglite: PGlite;
  /** Why Postgres died, if it has. It is then of no more use, and a new engine recovers from its log. */
  crash(): Error | undefined;
}

// How PGlite unwinds from an ordinary SQL error.
const longJumpStatus = 100;

/** Starts Postgres on a prepared folder, with commits that reach the disk and crashes that are reported. */
export async function startEngine(dataDir: string): Promise<Engine> {
  const { exitCode } = process;
  let wasm: Wasm | undefined;
  let lastWords: string | undefined;
  let crash: Error | undefined;

  function die(cause: unknown): Error {
    crash = new Error(lastWords ?? (cause instanceof Error ? cause.message : "Postgres ended"), { cause });
    process.exitCode = exitCode;
    try {
      wasm?.FS.quit();
    } catch {
      // Only file handles were at stake.
    }
    return crash;
  }

  /** After a PANIC, which a full disk causes, PGlite swallows the abort and calls the dead Postgres for ever. */
  function reportCrashes(module: Wasm): void {
    const loopOnce = module._PostgresMainLoopOnce;
    module._PostgresMainLoopOnce = (): void => {
      try {
        loopOnce();
      } catch (error) {
        if (error instanceof Object && "status" in error && error.status === longJumpStatus) throw error;
        const reason = die(error);
        const fail = (): never => {
          throw reason;
        };
        module.stackRestore = fail;
        module._PostgresMainLoopOnce = fail;
        module._PostgresSendReadyForQueryIfNecessary = fail;
        fail();
      }
    };
  }

  const watcher: Extension = {
    name: "watcher",
    async setup(_database, options) {
      const remember = (module: Wasm): void => {
        wasm = module;
      };
      return { emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), remember] } };
    },
  };

  const pglite = await PGlite.create({
    dataDir,
    startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), "-c", "wal_sync_method=fsync"],
    parsers: { [types.INT8]: Number },
    extensions: { realFsync, watcher },
    onStderr(line) {
      lastWords = /(?:PANIC|FATAL):\s+(.*)/.exec(line)?.[1] ?? lastWords;
      return false;
    },
  }).catch((error: unknown) => {
    throw die(error);
  });
  if (wasm) reportCrashes(wasm);
  return { pglite, crash: () => crash };
}
