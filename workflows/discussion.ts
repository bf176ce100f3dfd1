import { condition, continueAsNew, defineSignal, setHandler, workflowInfo } from "@temporalio/workflow";
import type { Agenda } from "../contracts/agenda.js";
import { readAgenda } from "./activities.js";
import { runningTurns } from "./turns.js";

/** Says that the ledger has moved, and may bring the agenda as of that command. */
const wake = defineSignal<[Agenda?]>("wake");

// A deadline that a slower clock has not reached yet must not make us spin.
const shortestWaitMs = 250;

export interface Discussion {
  /** Takes turns for as long as the ledger stands in this phase: not at all, if it stands elsewhere. */
  during(phase: string): Promise<void>;
  /** Waits for the next thing to happen. False once only the owner can move things on, or the discussion has ended. */
  goesOn(): Promise<boolean>;
}

/** Follows a discussion from wherever its ledger stands. Every format and phase shares this one loop. */
export async function follow(discussionId: string): Promise<Discussion> {
  let isWoken = false;
  let hasNews = false;
  let failure: { error: unknown } | undefined;
  let brought: Agenda | undefined;
  setHandler(wake, (given) => {
    // A late wake-up brings an old agenda. One with a turn is safe even so: taking the turn gives the current one.
    brought = !isWoken && given?.turns.length ? given : undefined;
    isWoken = true;
  });

  function read(): Agenda | Promise<Agenda> {
    const known = brought;
    // Cleared first, so that a wake-up which arrives during the read earns another.
    [isWoken, brought] = [false, undefined];
    return known ?? readAgenda(discussionId);
  }

  let agenda = await read();

  function learned(other: Agenda): void {
    if (other.version >= agenda.version) agenda = other;
    hasNews = true;
  }

  const turns = runningTurns(discussionId, {
    learned,
    ended(): void {
      hasNews = true;
    },
    failed(error: unknown): void {
      failure = { error };
    },
  });

  /** Cancels the voided turns, starts the new, then races a completion, a wake-up and the next deadline. */
  async function step(): Promise<void> {
    hasNews = false;
    turns.cancelVoided(agenda);
    // A long history lets its running turns finish first, since a new run would pay for them again.
    if (!workflowInfo().continueAsNewSuggested) turns.start(agenda);
    else if (turns.count() === 0) await continueAsNew(discussionId);

    const hasMoved = (): boolean => hasNews || isWoken;
    let isOverdue = false;
    if (agenda.next_deadline === null) await condition(hasMoved);
    else isOverdue = !(await condition(hasMoved, Math.max(agenda.next_deadline - Date.now(), shortestWaitMs)));
    if (failure) throw failure.error;
    if (isWoken || isOverdue) learned(await read());
  }

  return {
    async during(phase: string): Promise<void> {
      while (agenda.active && agenda.phase === phase) await step();
    },
    async goesOn(): Promise<boolean> {
      if (agenda.active) await step();
      // One more look before the end. Temporal refuses to end a run that has a signal it has not seen.
      while (!agenda.active && isWoken) learned(await read());
      if (!agenda.active) turns.cancelVoided(agenda);
      return agenda.active;
    },
  };
}
