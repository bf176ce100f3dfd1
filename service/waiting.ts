import type { Service } from "./service.js";

/** A hint can be lost, and a lease ends with none. */
const POLL_MS = 2000;
export const MAX_WAIT_SECONDS = 300;

export interface Wait {
  seconds: number;
  /** Whose hints are worth a look; null for every discussion's. */
  discussion_id: string | null;
  signal?: AbortSignal;
}

/** Looks until `look` finds something or the time is up. It listens before it looks, so no change slips between. */
export async function waitFor<T>(service: Service, wait: Wait, look: () => Promise<T | null>): Promise<T | null> {
  const end = Date.now() + Math.min(wait.seconds, MAX_WAIT_SECONDS) * 1000;
  let nudge = (): void => {};
  const onAbort = (): void => nudge();
  const stopListening = service.db.onHint((id) => (wait.discussion_id ?? id) === id && nudge());
  wait.signal?.addEventListener("abort", onAbort);
  try {
    for (;;) {
      const nudged = new Promise<void>((resolve) => {
        nudge = resolve;
      });
      const found = await look();
      if (found !== null || Date.now() >= end || wait.signal?.aborted) return found;
      const timer = setTimeout(nudge, Math.min(POLL_MS, end - Date.now()));
      await nudged;
      clearTimeout(timer);
      if (wait.signal?.aborted) return null;
    }
  } finally {
    stopListening();
    wait.signal?.removeEventListener("abort", onAbort);
  }
}
