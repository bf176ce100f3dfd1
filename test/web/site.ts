import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { createClient } from "../../client/client.js";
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
export const MEMBERS = ["product_pm", "arch", "critic", "security_reviewer"];

/** `colloquy serve` on the test servers, with a panel whose seats the test plays. `openai/m` is a mock model. */
export async function startSite(config = CONFIG) {
  const cwd = mkdtempSync(join(tmpdir(), "colloquy-web-"));
  writeFileSync(join(cwd, "colloquy.yaml"), config);
  const model = await startMockModel();
  const modelEnv = { OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: "made-up" };
  const options = { cwd, env: { ...(await testEnv()), ...modelEnv, COLLOQUY_LOG_LEVEL: "info" } };
  const bin = resolve("bin/colloquy.js");
  const cli = async (...args: string[]) =>
    JSON.parse((await execa(process.execPath, [bin, ...args, "--json"], options)).stdout);

  const server = execa(process.execPath, [bin, "serve", "--port", "0", "--json"], { ...options, reject: false });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  let printed = "";
  for await (const line of createInterface(server.stdout)) {
    printed += line;
    if (line.endsWith("}")) break;
  }
  const url = printed && JSON.parse(printed).url;
  if (!url) throw new Error(`The server did not start: ${printed}\n${log}`);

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
    log: () => log,
    link: async (id: string) => (await admin.link(id, { name: "owner" })).url,
    async stop() {
      server.kill();
      await server;
      await model.stop();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
