import { setImmediate } from "node:timers/promises";
import { runtime } from "../contracts/actor.js";
import type { TurnCommand } from "../contracts/commands.js";
import { Refusal } from "../contracts/refusal.js";
import { type Decision, decide } from "../ledger/decide.js";
import type { Blobs } from "../store/blobs.js";
import type { Stream } from "../store/streams.js";
import { announce, inLine, loadStream, type Request, write, writeCommand } from "./commit.js";
import { ticketFor } from "./idempotency.js";
import type { Service } from "./service.js";

type RuntimeCommand = TurnCommand | { type: "tick" };

export interface Pending {
  command: RuntimeCommand;
  blobs: Blobs;
  resolve(stream: Stream): void;
  reject(error: unknown): void;
}

function requestFor(blobs: Blobs): Request<null> {
  return { actor: runtime, ticket: ticketFor(runtime, undefined, null), blobs, result: () => null };
}

/**
 * One append for them all, and no load: the append itself proves that the last seen state was current. A refusal or a
 * decision with no events proves nothing, and gives null.
 */
async function together(service: Service, id: string, batch: Pending[]): Promise<Stream | null> {
  const seen = service.streams.lastSeen(id);
  if (!seen) return null;
  const request = requestFor(new Map(batch.flatMap(({ blobs }) => [...blobs])));
  const written = await write(service, service.db, seen, request, (given) =>
    batch.reduce<Decision>(
      (all, { command }) => {
        const { state, events, cutoffs } = decide(all.state, command, given);
        return { state, events: all.events.concat(events), cutoffs: all.cutoffs.concat(cutoffs) };
      },
      { state: seen.state, events: [], cutoffs: [] },
    ),
  );
  if (!written?.changed) return null;
  announce(service, written);
  return written.stream;
}

async function alone(service: Service, id: string, { command, blobs }: Pending): Promise<Stream> {
  try {
    const written = await writeCommand(service, service.db, id, command, requestFor(blobs));
    announce(service, written);
    return written.stream;
  } catch (error) {
    // The turn was voided or taken over, or this very command committed and its acknowledgement was lost.
    const isMoot = error instanceof Refusal && (error.code === "turn_closed" || error.code === "lease_stale");
    if (isMoot) return loadStream(service, id);
    throw error;
  }
}

async function flush(service: Service, id: string, batch: Pending[]): Promise<void> {
  // Parallel turns start, and often end, within one pass of the event loop.
  await setImmediate();
  service.batches.delete(id);
  // Whatever stopped the batch meets its own command again below, and no other.
  const stream = await together(service, id, batch).catch(() => null);
  for (const pending of batch) {
    if (stream) pending.resolve(stream);
    else await alone(service, id, pending).then(pending.resolve, pending.reject);
  }
}

/** Commits a command of the runtime's own. Those that arrive during an append, as parallel turns do, share the next. */
export function record(
  service: Service,
  id: string,
  command: RuntimeCommand,
  blobs: Blobs = new Map(),
): Promise<Stream> {
  return new Promise((resolve, reject) => {
    const batch = service.batches.get(id) ?? [];
    batch.push({ command, blobs, resolve, reject });
    if (batch.length > 1) return;
    service.batches.set(id, batch);
    void inLine(service, id, () => flush(service, id, batch));
  });
}
