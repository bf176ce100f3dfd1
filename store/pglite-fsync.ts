import fs from "node:fs";
import type { Extension } from "@electric-sql/pglite";

interface Stream {
  nfd?: number;
  node: unknown;
}

/** The part of Emscripten's file layer that we extend. It is internal, which is why PGlite's version is pinned. */
interface NodeFs {
  stream_ops: { fsync?: (stream: Stream) => number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

function isNodeFs(value: unknown): value is NodeFs {
  return value instanceof Object && ["stream_ops", "realPath", "tryFSOperation"].every((key) => key in value);
}

export function syncPath(path: string): void {
  // Windows cannot sync a folder, and syncs a file only through a handle that may write.
  const isWindows = process.platform === "win32";
  if (isWindows && fs.statSync(path).isDirectory()) return;
  const fd = fs.openSync(path, isWindows ? "r+" : "r");
  try {
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** PGlite reports `fsync = on` and makes no system call. This adds the call, before recovery first needs it. */
export const realFsync: Extension = {
  name: "real-fsync",
  async setup(_database, options) {
    const install = (module: { NODEFS: unknown }): void => {
      const files = module.NODEFS;
      if (!isNodeFs(files)) throw new Error("This PGlite has another file layer, so commits would not reach the disk.");
      files.stream_ops.fsync = ({ nfd, node }) => {
        files.tryFSOperation(() => (nfd === undefined ? syncPath(files.realPath(node)) : fs.fsyncSync(nfd)));
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), install] } };
  },
};
