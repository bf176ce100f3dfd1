import { execFileSync } from "node:child_process";

function liveProcesses() {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8", maxBuffer: 1 << 26 })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state, command]) => !state?.startsWith("Z") && command !== "ps")
    .map(([pid, parent, , ...args]) => ({ pid: Number(pid), parent: Number(parent), command: args.join(" ") }));
}

/** Every live process below `pid`, parents first. */
export function descendants(pid: number | undefined, all = liveProcesses()): typeof all {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendants(child.pid, all)]);
}

export const survivors = (processes: { pid: number }[]) =>
  liveProcesses().filter((live) => processes.some(({ pid }) => pid === live.pid));
