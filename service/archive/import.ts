import type { Actor } from "../../contracts/actor.js";
import { sha256 } from "../../contracts/digest.js";
import type { ImportReport } from "../../contracts/http.js";
import { Refusal } from "../../contracts/refusal.js";
import { requireChannel } from "../../ledger/authority.js";
import { append } from "../../store/append.js";
import { headsOf, storedProjection } from "../../store/archive.js";
import type { Blobs } from "../../store/blobs.js";
import { lockChannel } from "../../store/channels.js";
import type { Sql } from "../../store/database.js";
import { readStream } from "../../store/events.js";
import { saveReceipt } from "../../store/receipts.js";
import { once, receiptFor, ticketFor } from "../idempotency.js";
import type { Service } from "../service.js";
import { type FiledStream, readLedgerFile } from "./file.js";
import { blobsNamedBy } from "./stream-check.js";

function fork(channel: string, cause: string): Refusal {
  return new Refusal(
    "ledger_conflict",
    `The file and this database hold different histories of ${channel}: ${cause}. Nothing was imported. ` +
      "Import the file into another --state, or keep this history and export it over the file.",
  );
}

/** Appends what the database lacks, and gives how many events that was. */
async function fastForward(sql: Sql, { events, projection }: FiledStream, all: Blobs): Promise<number> {
  const { id, channel } = projection;
  const { version } = await storedProjection(sql, id);
  const shared = Math.min(version, events.length);
  const [ours] = shared === 0 ? [] : await readStream(sql, id, shared - 1, shared);
  if (ours?.hash !== events[shared - 1]?.hash) throw fork(channel, `discussion ${id} went on differently in each`);

  const added = events.slice(shared);
  if (added.length === 0) return 0;
  const blobs = new Map(added.flatMap(blobsNamedBy).map((digest) => [digest, all.get(digest) ?? ""]));
  const batch = { events: added, blobs, projection, owes_wakeup: projection.active, receipt: null };
  if (!(await append(sql, batch))) throw fork(channel, `discussion ${id} moved on here during the import`);
  return added.length;
}

async function checkPlaces(sql: Sql, channels: string[], streams: FiledStream[]): Promise<void> {
  const places = new Map<string, string>();
  for (const { id, channel, sequence } of [...(await headsOf(sql, channels)), ...streams.map((s) => s.projection)]) {
    const place = `${sequence} ${channel}`;
    const other = places.get(place) ?? id;
    if (other !== id) throw fork(channel, `its discussion number ${sequence} is both ${other} and ${id}`);
    places.set(place, id);
  }
}

/** History is only ever extended. It sends no webhook, and a server's sweeper takes up what was still running. */
export function importLedger({ db }: Service, actor: Actor, text: string, key?: string): Promise<ImportReport> {
  const ticket = ticketFor(actor, key, ["import", sha256(text)]);
  return once(db, ticket, async () => {
    const { streams, blobs } = readLedgerFile(text);
    const channels = [...new Set(streams.map(({ projection }) => projection.channel))].sort();
    for (const channel of channels) requireChannel(actor, channel);
    const total = streams.reduce((sum, { events }) => sum + events.length, 0);

    const report = await db.transaction(async (sql) => {
      for (const channel of channels) await lockChannel(sql, channel);
      await checkPlaces(sql, channels, streams);
      let events_added = 0;
      for (const stream of streams) events_added += await fastForward(sql, stream, blobs);
      const result = { channels, discussions: streams.length, events_added, events_known: total - events_added };
      const receipt = receiptFor(ticket, result);
      if (receipt) await saveReceipt(sql, receipt);
      return result;
    });
    for (const { projection } of report.events_added > 0 ? streams : []) db.hint(projection.id);
    return report;
  });
}
