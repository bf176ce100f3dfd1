import type { Actor, Grant } from "../contracts/actor.js";
import { Refusal } from "../contracts/refusal.js";

function isOwner({ role }: Actor): boolean {
  return role === "owner" || role === "admin";
}

export function speaksForOwner(actor: Actor): boolean {
  return isOwner(actor) || (actor.role === "ci" && actor.delegate);
}

export function requireOwner(actor: Actor, deed: string): void {
  if (!isOwner(actor)) throw new Refusal("forbidden", `Only the owner may ${deed}. Use an owner's token.`);
}

/** For what the owner may also leave to a `ci` token made with `--delegate`. */
export function ownersGrant(actor: Actor, deed: string): Grant {
  if (speaksForOwner(actor)) return { by: actor.id, delegated: !isOwner(actor) };
  throw new Refusal(
    "forbidden",
    `Only the owner may ${deed}. Use an owner's token, or a ci token made with --delegate.`,
  );
}

export function requireSubmitter(actor: Actor, deed: string): void {
  if (!isOwner(actor) && actor.role !== "ci") throw new Refusal("forbidden", `A ${actor.role} may not ${deed}.`);
}

export function reaches(actor: Actor, channel: string): boolean {
  return actor.channels === null || actor.channels.includes(channel);
}

export function requireChannel(actor: Actor, channel: string): void {
  if (!reaches(actor, channel)) throw new Refusal("forbidden", "This token is limited to other channels.");
}
