import { canonicalJson, digestOf, sha256 } from "../contracts/digest.js";
import { type ChainedEvent, type Occurrence, SCHEMA_VERSION } from "../contracts/events/index.js";

const bodies = new WeakMap<ChainedEvent, string>();

export function hashOf(event: object): string {
  return digestOf({ ...event, hash: undefined });
}

/** The RFC 8785 form of the whole event, as it is stored. */
export function bodyOf(event: ChainedEvent): string {
  return bodies.get(event) ?? canonicalJson(event);
}

/**
 * The ledger gives data with its keys sorted, for which the RFC 8785 form is plain JSON, at a fifth of the cost. Only
 * keys that are numbers come out in another order.
 */
function serialised(event: Omit<ChainedEvent, "hash">): string {
  const { actor, at, command_id, data, discussion_id, prev_hash, schema_version, type, version } = event;
  const text = JSON.stringify({ actor, at, command_id, data, discussion_id, prev_hash, schema_version, type, version });
  return /"\d+":|\\ud[89a-f]/.test(text) ? canonicalJson(event) : text;
}

/** Links new events to the stream's head, which is null for a new stream. */
export function chain(
  discussion_id: string,
  command_id: string,
  head: string | null,
  events: Occurrence[],
): ChainedEvent[] {
  let prev_hash = head;
  return events.map((occurrence) => {
    const unhashed = { ...occurrence, discussion_id, command_id, schema_version: SCHEMA_VERSION, prev_hash };
    const text = serialised(unhashed);
    const event = { ...unhashed, hash: sha256(text) };
    // `hash` sorts just before `prev_hash`, and no free text follows that, so one serialisation serves for both.
    const at = text.lastIndexOf('"prev_hash":');
    bodies.set(event, `${text.slice(0, at)}"hash":"${event.hash}",${text.slice(at)}`);
    prev_hash = event.hash;
    return event;
  });
}
