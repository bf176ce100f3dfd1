import type { Sql } from "./database.js";

/** Texts by the SHA-256 of their UTF-8 bytes. */
export type Blobs = Map<string, string>;

export async function readBlobs(sql: Sql, digests: string[]): Promise<Blobs> {
  const rows = await sql.query<{ digest: string; content: Uint8Array }>(
    "select digest, content from blobs where digest = any($1)",
    [digests],
  );
  return new Map(rows.map(({ digest, content }) => [digest, Buffer.from(content).toString("utf8")]));
}

/** Both drivers take base64 in a text array alike, which is not so for bytea arrays. */
export function blobParams(blobs: Blobs): [string[], string[]] {
  // One order for every writer, or two that share blobs could deadlock.
  const sorted = [...blobs].toSorted(([a], [b]) => (a < b ? -1 : 1));
  return [sorted.map(([digest]) => digest), sorted.map(([, text]) => Buffer.from(text).toString("base64"))];
}
