import { Client, Connection } from "@temporalio/client";
import { expect, it, onTestFinished, vi } from "vitest";
import { WireFormat } from "../../contracts/config.js";
import { connectPostgres } from "../../store/postgres.js";
import { testEnv } from "../support/database.js";
import { playReview, startMockModel } from "../support/mock-model.js";
import { modelProject } from "../support/model-review.js";

const KEY = "sk-made-up-4f9a1c77";

it.each(WireFormat.options)("a whole review passes through %s and its faults, and leaks no key", async (api) => {
  // Each fault that spends an attempt strikes in a phase of its own, so no turn can run out of them.
  const struck = new Set<string>();
  const mock = await startMockModel((prompt) => {
    const type = /^reply_type: (.+)$/m.exec(prompt)?.[1];
    const first = !struck.has(type);
    struck.add(type);
    if (first && type === "channel_contribution") return `It all looks fine to me, says ${KEY}.`;
    if (first && type === "channel_question_dedup") mock.faults.push("cut");
    if (first && type === "channel_synthesis") mock.faults.push("hang");
    return playReview(prompt);
  });
  onTestFinished(mock.stop);
  const env = await testEnv();
  const base_url = api.startsWith("openai") ? `${mock.url}/v1` : mock.url;
  const member = { model: "claude-sonnet-4-6", api, base_url, api_key_env: "MY_KEY", timeouts: { start_seconds: 3 } };
  const project = modelProject(member, { ...env, MY_KEY: KEY });

  mock.faults.push(...Array(2).fill({ status: 401, message: `Incorrect API key provided: ${KEY}` }));
  const refused = await project.review();
  expect(refused.exitCode, refused.stderr).toBe(4);
  expect(refused.stdout + refused.stderr).toMatch(/(critic|product_pm).*401.*MY_KEY/);
  expect(mock.requests.length).toBeLessThanOrEqual(2);
  mock.faults.length = 0;

  mock.faults.push({ status: 429, headers: { "retry-after": "1" } }, { status: 500, message: `Failed for ${KEY}` });
  const signed = await project.review();
  expect(signed.exitCode, signed.stderr).toBe(0);
  expect(JSON.parse(signed.stdout)).toMatchObject({ status: "signed" });
  expect(struck.size).toBe(5);

  const ledger = await everyRow(env.DATABASE_URL);
  for (const told of ["[redacted]", "cut before its end", "never started", "It all looks fine to me"]) {
    expect(ledger.includes(told), told).toBe(true);
  }
  const traces = [ledger, await histories(env), ...project.traces()];
  expect(traces.filter((trace) => trace.includes(KEY))).toEqual([]);
});

async function everyRow(url) {
  const db = await connectPostgres(url);
  onTestFinished(() => db.close());
  const tables = await db.query(
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname !~ '^(pg_|information_)'",
  );
  const rows = await Promise.all(tables.map(({ name }) => db.query(`select * from ${name}`)));
  return readable(rows);
}

async function histories({ TEMPORAL_ADDRESS: address, COLLOQUY_TASK_QUEUE: queue }) {
  const connection = await Connection.connect({ address });
  onTestFinished(() => connection.close());
  const { workflow } = new Client({ connection });
  return vi.waitFor(async () => {
    const found = [];
    for await (const { workflowId, runId } of workflow.list({ query: `TaskQueue STARTS_WITH "${queue}"` })) {
      found.push(await workflow.getHandle(workflowId, runId).fetchHistory());
    }
    // One run or two, as the first command may have left before its run ended. The first and last phases are there.
    const text = readable(found);
    for (const phase of ["blind", "sign_off"]) expect(text).toContain(`"phase":"${phase}"`);
    return text;
  }, 30_000);
}

/** Every string and run of bytes in a value. JSON would hide the bytes in base64 or in numbers. */
function readable(value): string {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  return typeof value === "object" && value !== null ? Object.values(value).map(readable).join("\n") : String(value);
}
