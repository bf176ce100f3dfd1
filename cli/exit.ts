import type { Status } from "../contracts/discussion.js";
import type { RefusalKind } from "../contracts/refusal.js";

export const exit = { done: 0, refused: 1, bad_input: 2, needs_owner: 3, unfinished: 4 } as const;
export type Exit = (typeof exit)[keyof typeof exit];

export const exitOfStatus: Record<Status, Exit> = {
  signed: exit.done,
  concluded: exit.done,
  closed: exit.refused,
  needs_owner: exit.needs_owner,
  stalled: exit.unfinished,
  paused: exit.unfinished,
  running: exit.unfinished,
};

/** For a command that runs a discussion, 1 means that it ended unsigned, so a refusal must not look like that. */
export function exitOfRefusal(kind: RefusalKind, runsDiscussion: boolean): Exit {
  if (kind === "unavailable" || kind === "rate_limited") return exit.unfinished;
  return runsDiscussion || kind === "invalid" || kind === "too_large" ? exit.bad_input : exit.refused;
}

/** From best to worst: waiting for the owner is normal, a stall may pass, an end or bad input will not. */
const SEVERITY: Exit[] = [exit.done, exit.needs_owner, exit.unfinished, exit.refused, exit.bad_input];

export function worstExit(exits: Exit[]): Exit {
  return SEVERITY.findLast((code) => exits.includes(code)) ?? exit.done;
}
