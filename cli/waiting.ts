import type { Client } from "../client/index.js";
import type { Discussion } from "../contracts/discussion.js";
import { Refusal } from "../contracts/refusal.js";
import { openSession, type Session } from "./connection.js";
import type { Invocation } from "./invocation.js";

const POLL_SECONDS = 25;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Aborts at --timeout, SIGINT, SIGTERM or SIGHUP, so that a command can save its work. A second signal ends it at once. */
export function stopSignal({ flags, out }: Invocation): { signal: AbortSignal; release(): void } {
  const seconds = flags.seconds("timeout");
  const controller = new AbortController();
  const stop = (why: string): void => {
    if (!controller.signal.aborted) out.note(why);
    controller.abort();
  };
  const timer =
    seconds === undefined
      ? undefined
      : setTimeout(stop, Math.min(seconds * 1000, LONGEST_TIMER_MS), "--timeout has run out.");
  const onSignal = (): void => stop("Stopping. What is done is kept.");
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const name of signals) process.once(name, onSignal);
  const release = (): void => {
    clearTimeout(timer);
    for (const name of signals) process.off(name, onSignal);
  };
  return { signal: controller.signal, release };
}

/** Nothing will happen until a person acts. A stall with turns still running is not yet at rest, since they are paid for. */
export function isAtRest({ status, open_turns, members }: Discussion): boolean {
  if (status === "running") return false;
  return status === "needs_owner"
    ? open_turns === 0
    : !members.some(({ state, backend }) => state === "working" && backend !== "external");
}

/** The discussion as soon as `isDone`, or as it last was when the signal aborts. `onChange` sees every version. */
export async function waitFor(
  client: Client,
  from: Discussion,
  options: { signal: AbortSignal; isDone?(discussion: Discussion): boolean; onChange?(discussion: Discussion): void },
): Promise<Discussion> {
  const { signal, isDone = isAtRest, onChange } = options;
  let discussion = from;
  for (onChange?.(discussion); !isDone(discussion) && !signal.aborted; onChange?.(discussion)) {
    try {
      discussion = await client.discussion(discussion.id, {
        after_version: discussion.version,
        wait: POLL_SECONDS,
        signal,
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
  return discussion;
}

/** A session that is opened when it is first needed, and again when the command that held the state folder has gone. */
export interface Link {
  /** `work` runs again on a new session where the holder went away, so it must be safe to repeat. */
  use<T>(needs: { temporal: boolean }, work: (session: Session) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export function openLink(cli: Invocation, onOpen: (session: Session) => Promise<void> = async () => {}): Link {
  let current: { session: Promise<Session>; temporal: boolean } | undefined;

  async function open(needs: { temporal: boolean }, before: Promise<Session> | undefined): Promise<Session> {
    await before?.then(
      (session) => session.close(),
      () => {},
    );
    const session = await openSession(cli, needs);
    try {
      await onOpen(session);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  async function use<T>(needs: { temporal: boolean }, work: (session: Session) => Promise<T>, tries = 20): Promise<T> {
    if (!current || (needs.temporal && !current.temporal))
      current = { session: open(needs, current?.session), ...needs };
    const mine = current;
    const session = await mine.session;
    try {
      return await work(session);
    } catch (error) {
      const hasGone = session.holder === "other" && error instanceof Refusal && /out of reach/.test(error.message);
      if (!hasGone || tries === 0) throw error;
      if (current === mine) current = { session: open(mine, mine.session), temporal: mine.temporal };
      return use(needs, work, tries - 1);
    }
  }

  return {
    use,
    close: async (): Promise<void> =>
      current?.session.then(
        (session) => session.close(),
        () => {},
      ),
  };
}
