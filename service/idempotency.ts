import { randomUUID } from "node:crypto";
import type { Actor } from "../contracts/actor.js";
import { sha256 } from "../contracts/digest.js";
import { Refusal } from "../contracts/refusal.js";
import type { Sql } from "../store/database.js";
import { errorCode } from "../store/outage.js";
import { findReceipt, type Receipt } from "../store/receipts.js";

/** One request, however often it is sent. */
export interface Ticket {
  command_id: string;
  /** Null where the caller gave no key. */
  keyed: Omit<Receipt, "result"> | null;
}

function sortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** A key is its caller's own: no other caller can read its result or spoil it. */
export function ticketFor(actor: Actor, key: string | undefined, request: unknown): Ticket {
  if (key === undefined) return { command_id: randomUUID(), keyed: null };
  // Not the canonical form, which refuses the lone surrogates that a request may hold.
  const digest = (value: unknown): string => sha256(JSON.stringify(value, sortedKeys));
  return { command_id: key.toWellFormed(), keyed: { key: digest([actor, key]), request_digest: digest(request) } };
}

export function receiptFor({ keyed }: Ticket, result: unknown): Receipt | null {
  return keyed && { ...keyed, result: JSON.stringify(result) };
}

async function earlierResult<T>(sql: Sql, { keyed }: Ticket): Promise<{ result: T } | null> {
  const receipt = keyed && (await findReceipt(sql, keyed.key));
  if (!receipt) return null;
  if (receipt.request_digest === keyed.request_digest) return { result: JSON.parse(receipt.result) };
  throw new Refusal("idempotency_conflict", "This Idempotency-Key was used for another request. Send a new key.");
}

const UNIQUE_VIOLATION = "23505";

/** Runs `work`, which stores the receipt with its events, unless the request has been answered before. */
export async function once<T>(sql: Sql, ticket: Ticket, work: () => Promise<T>): Promise<T> {
  const before = await earlierResult<T>(sql, ticket);
  if (before) return before.result;
  try {
    return await work();
  } catch (error) {
    // A twin of this request may have committed meanwhile, and so be the very reason for the refusal.
    const raced = errorCode(error) === UNIQUE_VIOLATION || (error instanceof Refusal && error.kind !== "unavailable");
    const twin = raced ? await earlierResult<T>(sql, ticket) : null;
    if (twin) return twin.result;
    throw error;
  }
}
