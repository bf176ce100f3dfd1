import type { Event } from "../../contracts/events/index.js";
import type { Injected } from "./faults.js";
import type { ModelCall } from "./model.js";
import type { Acknowledged } from "./owner.js";

// From a reply's last byte to its commit, on a loaded machine.
const storingMs = 3000;

/** Commands that are missing, doubled or later than they were said to be, and turns that were applied twice. */
export function ledgerViolations(acknowledged: Acknowledged[], events: Pick<Event, "type" | "version" | "data">[]) {
  const violations = acknowledged.flatMap(({ type, text, version }) => {
    const found = events.filter((event) => event.type === type && JSON.stringify(event.data).includes(`"${text}"`));
    const isThere = found.length === 1 && found.every((event) => event.version <= version);
    return isThere ? [] : [`"${text}" was acknowledged at ${version}, and is at [${found.map((e) => e.version)}]`];
  });
  const applied = events
    .filter(({ type }) => type === "channel.agent.reply.completed")
    .map(({ data }) => Object(data).turn_id);
  if (new Set(applied).size !== applied.length) violations.push("a turn has two replies");
  // The model never errs, so a spent attempt means that a member was blamed for an outage.
  const blame = events.filter(({ type }) => /reply\.(failed|rejected)$/.test(type));
  return [...violations, ...blame.map(({ type, data }) => `${type} ${JSON.stringify(data)}`)];
}

/** Whether a fault struck this call's own worker, or Temporal, while the call was in flight. */
export function wasInterrupted(call: ModelCall, faults: Injected[]): boolean {
  const stored = call.end + storingMs;
  // A reply that meets a dead database waits in its worker, and so is in flight for longer.
  const outage = faults.find(({ kind, start, end }) => kind === "crash Postgres" && start <= stored && end >= call.end);
  const inFlightUntil = outage ? outage.end + storingMs : stored;
  return faults.some(
    ({ interrupts, start, end }) =>
      interrupts.includes(call.caller) && start <= inFlightUntil && call.start <= end + storingMs,
  );
}

/** The turns that were paid for more often than faults can explain. */
export function paidForTwice(calls: ModelCall[], faults: Injected[]): ModelCall[][] {
  const undisturbed = new Map<string, ModelCall[]>();
  for (const call of calls.filter((one) => !wasInterrupted(one, faults))) {
    undisturbed.set(call.turn, [...(undisturbed.get(call.turn) ?? []), call]);
  }
  return [...undisturbed.values()].filter((ofOneTurn) => ofOneTurn.length > 1);
}
