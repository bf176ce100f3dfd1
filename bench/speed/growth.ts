import type { Client } from "../../dist/client/client.js";
import { connectPostgres } from "../../dist/store/postgres.js";
import { review, type Stack, startStack } from "./colloquy.js";
import { type Ratio, ratioOf } from "./measure.js";
import { PANELS, type Rig } from "./rig.js";

/** Copies a discussion's rows under new ids, which is far quicker than holding that many. The copies are never read. */
export async function multiply({ databaseUrl }: Stack, id: string, copies: number, withEvents: string): Promise<void> {
  const db = await connectPostgres(databaseUrl);
  const numbered = "generate_series(1, $2::int) n, lateral (select 'd-' || left(md5(n::text), 20) as copy) c";
  await db.query(
    `insert into discussions (id, channel, sequence, format, status, version, head_hash, active, created_at, updated_at)
     select copy, copy, sequence, format, status, version, head_hash, active, created_at, updated_at
     from discussions, ${numbered} where id = $1`,
    [id, copies],
  );
  await db.query(
    `insert into events select copy, version, type, ${withEvents} from events, ${numbered} where discussion_id = $1`,
    [id, copies],
  );
  await db.query("analyze");
  await db.query("checkpoint");
  await db.close();
}

/** One command, which adds one event, and one read. */
function commandAndRead(client: Client, id: string): () => Promise<unknown> {
  let paused = false;
  return async () => {
    paused = !paused;
    await (paused ? client.pause(id) : client.resume(id, {}));
    return client.discussion(id);
  };
}

export const parkedIn = ({ client }: Stack): Promise<string> => review(client, PANELS.instant, { confirms: false });

export async function storeGrowth(rig: Rig): Promise<Ratio> {
  const [large, small] = [await startStack(rig, "large"), await startStack(rig, "small")];
  const [one, other] = [await parkedIn(large), await parkedIn(small)];
  const { version } = await large.client.discussion(one);
  // Bodies are cut to 300 bytes, or the copies would fill gigabytes. The indexes, which a read does touch, are whole.
  await multiply(large, one, Math.ceil(1_000_000 / version), "left(body, 300)");
  return ratioOf(commandAndRead(large.client, one), commandAndRead(small.client, other), 100, 20);
}

export async function streamGrowth(stack: Stack): Promise<Ratio> {
  const { client } = stack;
  const works = [];
  for (const length of [2000, 200]) {
    const id = await parkedIn(stack);
    let { version, status } = await client.discussion(id);
    const command = async (): Promise<void> => {
      ({ version, status } = await (status === "paused" ? client.resume(id, {}) : client.pause(id)));
    };
    while (version < length - 20) await command();
    works.push(command);
  }
  const [long, short] = works;
  if (!long || !short) throw new Error("Two discussions were wanted.");
  return ratioOf(long, short, 40, 0);
}
