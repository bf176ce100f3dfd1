import { setTimeout } from "node:timers/promises";
import type { Client } from "../../dist/client/client.js";
import { connectPostgres } from "../../dist/store/postgres.js";
import { colloquy } from "../../test/support/colloquy-process.js";
import { review, type Stack, startStack } from "./colloquy.js";
import { type Ratio, ratioOf } from "./measure.js";
import { PANELS, type Rig } from "./rig.js";

/** Copies a discussion's rows under new ids, which is far quicker than holding that many. The copies are never read. */
async function multiply({ databaseUrl }: Stack, id: string, copies: number, withEvents: string): Promise<void> {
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

const parkedIn = ({ client }: Stack): Promise<string> => review(client, PANELS.instant, { confirms: false });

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

/** Starts two servers, one with 10,000 discussions that wait for their owners. The result watches both idle. */
export async function parked(rig: Rig): Promise<(seconds: number) => Promise<{ memory: Ratio; cpu: Ratio }>> {
  const full = await startStack(rig, "parked");
  await multiply(full, await parkedIn(full), 10_000, "''");
  const servers = await Promise.all(
    [full.databaseUrl, await rig.newDatabase("vacant")].map(async (DATABASE_URL, at) => {
      const env = { DATABASE_URL, TEMPORAL_ADDRESS: rig.temporalAddress, COLLOQUY_TASK_QUEUE: `idle-${at}` };
      const state = ["--state", `idle-${at}`, "--json"];
      const server = colloquy(["serve", "--port", "0", ...state], rig.folder, env);
      rig.defer(() => server.end());
      const url = await server.url();
      const { token } = JSON.parse(
        (await colloquy(["token", "create", "--role", "admin", ...state], rig.folder, env).ended).stdout,
      );
      return {
        server,
        metrics: async () => (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text(),
      };
    }),
  );
  const sample = (): Promise<{ cpu: number; memory: number }[]> =>
    Promise.all(
      servers.map(async ({ metrics }) => {
        const text = await metrics();
        const read = (name: string): number => Number(new RegExp(`^${name} (\\S+)`, "m").exec(text)?.[1]);
        return {
          cpu: read("process_cpu_seconds_total") * 1000,
          memory: read("process_resident_memory_bytes") / 2 ** 20,
        };
      }),
    );
  await sample();
  return async (seconds) => {
    const before = await sample();
    await setTimeout(seconds * 1000);
    const [over, under] = (await sample()).map(({ cpu, memory }, at) => ({
      memory,
      cpu: cpu - (before[at]?.cpu ?? 0),
    }));
    await Promise.all(servers.map(({ server }) => server.end()));
    if (!over || !under) throw new Error("Two servers were wanted.");
    return {
      memory: { over: over.memory, under: under.memory, unit: "MB" },
      cpu: { over: over.cpu, under: under.cpu, unit: "ms" },
    };
  };
}
