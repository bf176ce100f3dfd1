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

/**
 * Looks until `look` finds something or the time is up. It listens before it looks, so no change slips between.
 * `look` is told when all that woke it was this process's own commands, whose state it need not load.
 */
export async function waitFor<T>(
  service: Service,
  wait: Wait,
  look: (isOwnChange: boolean) => Promise<T | null>,
): Promise<T | null> {
  const end = Date.now() + Math.min(wait.seconds, MAX_WAIT_SECONDS) * 1000;
  let nudge = (): void => {};
  const onAbort = (): void => nudge();
  let mustLoad = true;
  const stopListening = service.db.onHint((id, isOwn) => {
    if ((wait.discussion_id ?? id) !== id) return;
    mustLoad ||= !isOwn;
    nudge();
  });
  function poll(): void {
    mustLoad = true;
    nudge();
  }
  wait.signal?.addEventListener("abort", onAbort);
  try {
    for (;;) {
      const nudged = new Promise<void>((resolve) => {
        nudge = resolve;
      });
      const isOwnChange = !mustLoad;
      mustLoad = false;
      const found = await look(isOwnChange);
      if (found !== null || Date.now() >= end || wait.signal?.aborted) return found;
      const timer = setTimeout(poll, Math.min(POLL_MS, end - Date.now()));
      await nudged;
      clearTimeout(timer);
      if (wait.signal?.aborted) return null;
    }
  } finally {
    stopListening();
    wait.signal?.removeEventListener("abort", onAbort);
  }
}
