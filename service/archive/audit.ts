import type { Actor } from "../../contracts/actor.js";
import { canonicalJson } from "../../contracts/digest.js";
import type { ChainedEvent } from "../../contracts/events/index.js";
import type { AuditFault, AuditReport, AuditRequest } from "../../contracts/http.js";
import { Refusal } from "../../contracts/refusal.js";
import { requireChannel } from "../../ledger/authority.js";
import * as archive from "../../store/archive.js";
import type { Sql } from "../../store/database.js";
import type { Projection } from "../../store/projection.js";
import type { Service } from "../service.js";
import { blobsNamedBy, checkLink, jsonOf, rebuild } from "./stream-check.js";

interface Examined {
  channel: string | undefined;
  events: number;
  blobs: string[];
  faults: Omit<AuditFault, "discussion_id">[];
  /** What the projection should be, where the events are sound and it is not. */
  mended?: Projection;
}

/** The events up to the first broken link, and what broke it. */
function followChain(id: string, rows: archive.StoredEvent[]): { events: ChainedEvent[]; fault?: string } {
  const events: ChainedEvent[] = [];
  for (const { version, type, body } of rows) {
    const event = checkLink(jsonOf(body), events.at(-1));
    if (typeof event === "string") return { events, fault: event };
    if (event.discussion_id !== id || event.version !== version || event.type !== type) {
      return { events, fault: `Event ${version} is filed under another id, version or type than its own` };
    }
    events.push(event);
  }
  return { events };
}

/** A chain cannot show that its end was cut or written anew. The projection can, and is then evidence to be kept. */
function headFault(row: Projection | null, events: ChainedEvent[]): string | undefined {
  if (!row) return undefined;
  if (row.version > events.length) return `It had ${row.version} events, and only ${events.length} are left`;
  const isInChain = events.some(({ hash }) => hash === row.head_hash);
  return isInChain ? undefined : "The head hash on record is not one of its events'";
}

function difference(row: Projection | null, rebuilt: Projection): string | undefined {
  if (!row) return "It has events and no projection";
  const stored: Record<string, unknown> = { ...row };
  const columns = Object.entries(rebuilt).filter(([key, value]) => canonicalJson(value) !== canonicalJson(stored[key]));
  return columns.length > 0 ? `Its projection differs in ${columns.map(([key]) => key).join(", ")}` : undefined;
}

async function examine(sql: Sql, id: string): Promise<Examined> {
  const { row, version } = await archive.storedProjection(sql, id);
  const rows = await archive.storedEvents(sql, id, version);
  const { events, fault } = followChain(id, rows);
  const blobs = [...new Set(events.flatMap(blobsNamedBy))];
  const intact = await archive.intactBlobs(sql, blobs);
  const faults: Examined["faults"] = blobs
    .filter((digest) => !intact.has(digest))
    .map((digest) => ({ kind: "blob", message: `Blob ${digest} is missing or does not match its digest.` }));
  const found = { channel: row?.channel, events: rows.length, blobs };

  const rebuilt = fault ?? headFault(row, events) ?? rebuild(events);
  if (typeof rebuilt === "string") return { ...found, faults: [{ kind: "chain", message: `${rebuilt}.` }, ...faults] };
  const differs = difference(row, rebuilt);
  if (differs) faults.push({ kind: "projection", message: `${differs}.` });
  return { ...found, channel: rebuilt.channel, faults, mended: differs ? rebuilt : undefined };
}

export async function audit({ db }: Service, actor: Actor, request: AuditRequest): Promise<AuditReport> {
  if (request.channel !== undefined) requireChannel(actor, request.channel);
  const channels = request.channel === undefined ? actor.channels : [request.channel];
  const report: AuditReport = { ok: true, discussions: 0, events: 0, blobs: 0, faults: [], rebuilt: [] };
  const blobs = new Set<string>();
  for (const discussion_id of await archive.streamIds(db, channels)) {
    const found = await examine(db, discussion_id);
    if (channels && !channels.includes(found.channel ?? "")) continue;
    const mended = request.rebuild ? found.mended : undefined;
    if (mended) {
      await archive.replaceProjection(db, mended);
      report.rebuilt.push(discussion_id);
    }
    const left = found.faults.filter(({ kind }) => !mended || kind !== "projection");
    report.faults.push(...left.map((fault) => ({ discussion_id, ...fault })));
    report.discussions += 1;
    report.events += found.events;
    for (const digest of found.blobs) blobs.add(digest);
  }
  if (request.channel !== undefined && report.discussions === 0) {
    throw new Refusal(
      "not_found",
      `There is no channel ${JSON.stringify(request.channel)}. \`colloquy status\` lists them.`,
    );
  }
  return { ...report, ok: report.faults.length === 0, blobs: blobs.size };
}
