import type { Sql } from "./database.js";

export interface Totals {
  discussions: Record<string, number>;
  webhooks: Record<string, number>;
  wakeups_owed: number;
}

export async function readTotals(sql: Sql): Promise<Totals> {
  const rows = await sql.query<{ kind: string; label: string; count: number }>(
    `select 'discussions' as kind, status as label, count(*) from discussions group by status
     union all select 'webhooks', state, count(*) from webhook_deliveries group by state
     union all select 'wakeups', 'owed', count(*) from discussions where owed_version > woken_version`,
  );
  const counts = (kind: string): Record<string, number> =>
    Object.fromEntries(rows.filter((row) => row.kind === kind).map(({ label, count }) => [label, count]));
  return {
    discussions: counts("discussions"),
    webhooks: { pending: 0, delivered: 0, failed: 0, ...counts("webhooks") },
    wakeups_owed: counts("wakeups").owed ?? 0,
  };
}
