import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "../../client/client.js";
import { colloquy } from "../support/colloquy-process.js";
import { testEnv } from "../support/database.js";
import { startMockModel } from "../support/mock-model.js";

const CONFIG = `
panels:
  default:
    leader: product_pm
    synthesizer: product_pm
    members:
      product_pm: { external: true }
      arch: { external: true }
      critic: { external: true }
catalogue:
  security_reviewer: { external: true }
`;
const MEMBERS = ["product_pm", "arch", "critic", "security_reviewer"];

/** `colloquy serve` on the test servers, with a panel whose seats the test plays. `openai/m` is a mock model. */
export async function startSite() {
  const cwd = mkdtempSync(join(tmpdir(), "colloquy-web-"));
  writeFileSync(join(cwd, "colloquy.yaml"), CONFIG);
  const model = await startMockModel();
  const modelEnv = { OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: "made-up" };
  const env = { ...(await testEnv()), ...modelEnv, COLLOQUY_LOG_LEVEL: "info" };
  const cli = async (...args: string[]) => JSON.parse((await colloquy([...args, "--json"], cwd, env).ended).stdout);
  const server = colloquy(["serve", "--port", "0", "--json"], cwd, env);
  const url = await server.url();

  const admin = createClient({ url, token: (await cli("token", "create", "--role", "admin")).token });
  const seats = new Map();
  for (const member of MEMBERS) {
    seats.set(member, createClient({ url, token: (await admin.createToken({ role: "member", member })).token }));
  }
  return {
    url,
    admin,
    seats,
    cli,
    log: () => server.output.stderr,
    link: async (id: string) => (await admin.link(id, { name: "owner" })).url,
    async stop() {
      await server.end();
      await model.stop();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
