import type { Sql } from "./database.js";
import type { Projection } from "./projection.js";

export interface Head {
  id: string;
  channel: string;
  sequence: number;
  version: number;
}

/** Null for `channels` means all of them. */
export function headsOf(sql: Sql, channels: string[] | null): Promise<Head[]> {
  return sql.query(
    `select id, channel, sequence, (select max(version) from events where discussion_id = id) as version
     from discussions where $1::text[] is null or channel = any($1) order by channel collate "C", sequence`,
    [channels],
  );
}

/** Also the streams that have no projection, whose channel only their events can tell. */
export async function streamIds(sql: Sql, channels: string[] | null): Promise<string[]> {
  const rows = await sql.query<{ id: string }>(
    `select id from discussions where $1::text[] is null or channel = any($1)
     union select discussion_id from events where not exists (select from discussions where id = discussion_id)
     order by id`,
    [channels],
  );
  return rows.map(({ id }) => id);
}

export interface StoredEvent {
  version: number;
  type: string;
  body: string;
}

export function storedEvents(sql: Sql, id: string, until: number): Promise<StoredEvent[]> {
  return sql.query(
    "select version, type, body from events where discussion_id = $1 and version <= $2 order by version",
    [id, until],
  );
}

/** One statement, so the two agree however many commands are under way. */
export async function storedProjection(sql: Sql, id: string): Promise<{ row: Projection | null; version: number }> {
  const [found] = await sql.query<{ row: Projection | null; version: number }>(
    `select (select row_to_json(d) from discussions d where id = $1) as row,
       (select coalesce(max(version), 0) from events where discussion_id = $1) as version`,
    [id],
  );
  if (!found?.row) return { row: null, version: found?.version ?? 0 };
  const [created_at, updated_at] = [new Date(found.row.created_at), new Date(found.row.updated_at)];
  return { ...found, row: { ...found.row, created_at: created_at.toJSON(), updated_at: updated_at.toJSON() } };
}

/** Leaves alone a row that a command has moved on since `projection` was worked out. */
export async function replaceProjection(sql: Sql, projection: Projection): Promise<void> {
  const wakeups = { owed_version: projection.active ? projection.version : 0, woken_version: 0 };
  await sql.query(
    `insert into discussions select * from json_populate_record(null::discussions, $1::text::json)
     on conflict (id) do update set
       (channel, sequence, format, status, version, head_hash, active, claimable, created_at, updated_at) =
       (excluded.channel, excluded.sequence, excluded.format, excluded.status, excluded.version, excluded.head_hash,
        excluded.active, excluded.claimable, excluded.created_at, excluded.updated_at)
     where discussions.version <= excluded.version`,
    [JSON.stringify({ ...projection, ...wakeups })],
  );
}

/** Those of `digests` under which the bytes with that very digest are stored. */
export async function intactBlobs(sql: Sql, digests: string[]): Promise<Set<string>> {
  const rows = await sql.query<{ digest: string }>(
    "select digest from blobs where digest = any($1) and digest = encode(sha256(content), 'hex')",
    [digests],
  );
  return new Set(rows.map(({ digest }) => digest));
}
