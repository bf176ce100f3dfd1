import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { createClient } from "../../client/client.js";
import { Config } from "../../contracts/config.js";
import { sha256 } from "../../contracts/digest.js";
import { connect } from "../../dist/stack/index.js";
import { testEnv } from "../support/database.js";
import { BRIEF } from "../support/ledger.js";

it("takes a panel through Temporal with a repair, needs_owner, an invitation and both kinds of blocker", async () => {
  const folder = mkdtempSync(join(tmpdir(), "colloquy-scripted-"));
  const member = {
    command: [process.execPath, fileURLToPath(new URL("scripted-member.mjs", import.meta.url)), folder],
  };
  const members = { pm: member, arch: member, critic: member };
  const config = Config.parse({ panels: { default: { members } }, catalogue: { security: member } });
  const env = { PATH: process.env.PATH, ...(await testEnv()) };
  const stack = await connect({ state: join(folder, "state"), config, configDir: folder, env, temporal: true });
  onTestFinished(async () => {
    await stack.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const client = createClient(stack);
  async function atRest(discussion) {
    const { id, version, status } = discussion;
    return status === "running"
      ? atRest(await client.discussion(id, { after_version: version, wait: 30 }))
      : discussion;
  }
  const accept = ({ id, questions }, rest) =>
    client.answer(id, { answers: [{ question_id: questions[0].id, ...rest }] });

  let now = await atRest((await client.submit({ channel: "seats", brief: { text: BRIEF } })).discussion);
  expect(now.questions.map(({ question }) => question)).toEqual(["250 or 500?", "Which colour?"]);
  now = await atRest(await client.invite(now.id, "sec", { approve: true }));
  now = await atRest(await accept(now, { accept: true }));
  expect(now.questions[0]).toMatchObject({ question: "Are there refunds?", asked_by: ["critic"] });
  now = await atRest(await accept(now, { answer: "None" }));
  now = await client.confirm(now.id, now.artifact.digest);

  expect(now).toMatchObject({ status: "signed", confirmation: "owner", artifact: { revision: 2 } });
  expect(now.members.filter(({ state }) => state === "signed").map(({ id }) => id)).toEqual(["arch", "critic", "sec"]);
  const { markdown } = await client.prd(now.id);
  expect(sha256(markdown)).toBe(now.artifact.digest);
  for (const text of ["A 501st seat is refused.", "Add criteria.", "Are there refunds?"])
    expect(markdown).toContain(text);
  const events = await client.allEvents(now.id);
  expect(events.filter(({ type }) => type === "channel.agent.reply.rejected")).toMatchObject([
    { data: { member_id: "arch" } },
  ]);
});
