import { z } from "zod";
import { Archive, LibraryCard, type Memory } from "../contracts/debate.js";
import type { Sql } from "./database.js";

const REMEMBERED = 500;

async function newest(sql: Sql, type: string, channels: string[] | null): Promise<unknown[]> {
  const rows = await sql.query<{ body: string }>(
    `select e.body from discussions d join events e on e.discussion_id = d.id
     where d.format = 'debate' and e.type = $1 and ($2::text[] is null or d.channel = any($2))
     order by d.updated_at desc, d.id, e.version desc limit ${REMEMBERED}`,
    [type, channels],
  );
  return rows.map(({ body }) => JSON.parse(body).data);
}

/** What the debates of these channels have archived and saved. Null is every channel. */
export async function debateMemory(sql: Sql, channels: string[] | null): Promise<Memory> {
  const archives = await newest(sql, "channel.debate.archived", channels);
  const saved = await newest(sql, "channel.debate.role.saved", channels);
  return {
    archives: z.array(Archive).parse(archives),
    saved: saved.map((data) => z.object({ card: LibraryCard }).parse(data).card),
  };
}
