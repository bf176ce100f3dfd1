import type { Actor } from "../contracts/actor.js";
import type { EventData, EventType, Occurrence } from "../contracts/events/index.js";
import type { PrdContent } from "../contracts/review-view.js";
import type { Lines } from "../contracts/sources.js";
import { evolve } from "./evolve.js";
import type { State } from "./state.js";
import { asStored } from "./stored.js";

/** The pure work on documents that the rules need and do not do themselves. */
export interface Desk {
  /** Where a quote stands in the brief or a context file. */
  locate(source: string, quote: string, nearLine?: number): Lines | null;
  textOf(source: string): string;
  contains(text: string, quote: string): boolean;
  /** Renders a PRD and gives its digest. */
  publish(content: PrdContent): string;
}

export interface Circumstances {
  at: string;
  actor: Actor;
  desk: Desk;
}

export function occurrence<T extends EventType>(
  { at, actor }: Circumstances,
  version: number,
  type: T,
  data: EventData<T>,
): Occurrence<T> {
  return { version, at, actor: `${actor.role}:${actor.id}`, type, data: asStored(data) };
}

/** One command's work in progress. Each emitted event is applied at once, so a rule always reads what is now true. */
export class Ledger {
  readonly events: Occurrence[] = [];
  /** The state at each new turn's cutoff, which spares the first briefing a replay. */
  readonly cutoffs: State[] = [];

  constructor(
    public state: State,
    public circumstances: Circumstances,
  ) {}

  get actor(): Actor {
    return this.circumstances.actor;
  }

  get desk(): Desk {
    return this.circumstances.desk;
  }

  get now(): number {
    return Date.parse(this.circumstances.at);
  }

  emit<T extends EventType>(type: T, data: EventData<T>): void {
    const event = occurrence(this.circumstances, this.state.version + 1, type, data) as Occurrence;
    this.state = evolve(this.state, event);
    this.events.push(event);
    if (type === "channel.agent.reply.requested") this.cutoffs.push(this.state);
  }

  /** Keeps what `work` emits only if it returns true. */
  attempt(work: () => boolean): boolean {
    const { state } = this;
    const [events, cutoffs] = [this.events.length, this.cutoffs.length];
    if (work()) return true;
    this.state = state;
    this.events.length = events;
    this.cutoffs.length = cutoffs;
    return false;
  }
}
