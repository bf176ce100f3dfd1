import { Refusal } from "../../contracts/refusal.js";

/** Whether asking again later may succeed. */
export function isPassing(error: unknown): boolean {
  return !(error instanceof Refusal) || error.code === "unavailable" || error.code === "rate_limited";
}

export function inPlainWords(error: unknown): string {
  if (!(error instanceof Refusal) || error.code === "unavailable") {
    return "The server cannot be reached. Nothing that you typed is lost; please try again in a moment.";
  }
  if (error.code === "artifact_stale") return "The PRD has changed since you opened it. Please read the new one first.";
  return error.message;
}

/** Waits, but no longer than until the network is back or the caller has gone. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      removeEventListener("online", end);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    addEventListener("online", end);
    signal.addEventListener("abort", end);
  });
}

export const RETRY_MS = 3000;
