import type { Turn } from "../../contracts/requests.js";
import type { LastingSession } from "../lasting-session.js";

const POLL_SECONDS = 25;

/** Waits in polls that are short enough for any proxy. */
export async function claimWithin(
  session: LastingSession,
  { seconds, discussion, signal }: { seconds: number; discussion: string | undefined; signal?: AbortSignal },
): Promise<Turn | null> {
  const end = Date.now() + seconds * 1000;
  for (;;) {
    const wait = Math.max(0, Math.min(POLL_SECONDS, (end - Date.now()) / 1000));
    const turn = await session.use(({ client }) => client.claim({ wait, discussion_id: discussion }, { signal }));
    if (turn || Date.now() >= end) return turn;
  }
}
