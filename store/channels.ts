import type { Format } from "../contracts/discussion.js";
import type { Sql } from "./database.js";

/** Held until the transaction ends, so that a channel opens one discussion at a time. */
export async function lockChannel(sql: Sql, name: string): Promise<void> {
  await sql.query("insert into channels (name) values ($1) on conflict (name) do update set name = excluded.name", [
    name,
  ]);
}

export async function latestDiscussion(
  sql: Sql,
  channel: string,
  format: Format | null = null,
): Promise<string | null> {
  const [row] = await sql.query<{ id: string }>(
    "select id from discussions where channel = $1 and ($2::text is null or format = $2) order by sequence desc limit 1",
    [channel, format],
  );
  return row?.id ?? null;
}
