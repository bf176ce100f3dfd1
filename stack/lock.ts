import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, constants, openSync } from "node:fs";
import { createServer } from "node:net";
import { errorCode } from "../store/outage.js";

export type Release = () => void;

// BSD's flag to lock a file as it is opened. Node passes it on and has no name for it.
const O_EXLOCK = 0x20;

async function lockName(path: string): Promise<Release | undefined> {
  const name = `colloquy-${createHash("sha256").update(path).digest("hex").slice(0, 32)}`;
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`), "listening");
    return () => server.close();
  } catch (error) {
    if (errorCode(error) === "EADDRINUSE") return undefined;
    throw error;
  }
}

function lockFileOnBsd(path: string): Release | undefined {
  try {
    const fd = openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, 0o600);
    return () => closeSync(fd);
  } catch (error) {
    if (errorCode(error) === "EAGAIN") return undefined;
    throw error;
  }
}

/** flock(1) locks the open file that we lend it, and the lock stays with us when it exits. It may not be installed. */
function lockFileOnLinux(path: string): Release | undefined {
  const fd = openSync(path, "a", 0o600);
  const { status, stderr } = spawnSync("flock", ["-n", "3"], { stdio: ["ignore", "ignore", "pipe", fd] });
  if (status !== 1 || stderr.length > 0) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

/**
 * Takes the lock named by a real path, or gives undefined if it is held. The system frees it however its process dies.
 * PGlite has no lock of its own, and two processes in one folder lose committed rows.
 */
export async function tryLock(path: string): Promise<Release | undefined> {
  if (process.platform === "win32") return lockName(path);
  if (process.platform !== "linux") return lockFileOnBsd(path);
  const releaseName = await lockName(path);
  if (!releaseName) return undefined;
  // A name excludes only this network namespace. The file also excludes a container that shares the folder.
  let releaseFile: Release | undefined;
  try {
    releaseFile = lockFileOnLinux(path);
  } finally {
    if (!releaseFile) releaseName();
  }
  if (!releaseFile) return undefined;
  return () => {
    releaseFile();
    releaseName();
  };
}
