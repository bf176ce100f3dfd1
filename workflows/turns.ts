import { CancellationScope, isCancellation, sleep } from "@temporalio/workflow";
import type { Agenda } from "../contracts/agenda.js";
import { takeTurn } from "./activities.js";

// Temporal refuses a workflow that has thousands of activities pending.
const maxAtOnce = 100;

export interface Turns {
  count(): number;
  start(agenda: Agenda): void;
  cancelVoided(agenda: Agenda): void;
}

export interface TurnOutcomes {
  learned(agenda: Agenda): void;
  ended(): void;
  failed(error: unknown): void;
}

/** The activities of one discussion: one for each turn that is being taken. */
export function runningTurns(discussionId: string, outcomes: TurnOutcomes): Turns {
  const running = new Map<string, CancellationScope>();

  // The SDK records a stack trace for every promise, so this is one function and not a chain.
  async function take(turnId: string, scope: CancellationScope): Promise<void> {
    try {
      const agenda = await takeTurn(discussionId, turnId);
      outcomes.learned(agenda);
      // Still open, so another attempt holds it. Asking again at once would spin.
      if (agenda.turns.some(({ id }) => id === turnId)) await sleep("1s");
    } catch (error) {
      if (!isCancellation(error)) outcomes.failed(error);
    }
    if (running.get(turnId) === scope) running.delete(turnId);
    outcomes.ended();
  }

  function startTurn(turnId: string): void {
    const scope = new CancellationScope();
    running.set(turnId, scope);
    void scope.run(() => take(turnId, scope));
  }

  return {
    count: () => running.size,
    start(agenda: Agenda): void {
      for (const { id } of agenda.turns) if (!running.has(id) && running.size < maxAtOnce) startTurn(id);
    },
    cancelVoided(agenda: Agenda): void {
      const open = new Set(agenda.turns.map(({ id }) => id));
      for (const [id, scope] of running) {
        if (open.has(id)) continue;
        running.delete(id);
        scope.cancel();
      }
    },
  };
}
