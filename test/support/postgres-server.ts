import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort, startGuarded } from "../../stack/guarded.js";
import { findConda, findOnPath, installFromCondaForge, isProgram } from "../../stack/programs.js";
import { connectPostgres } from "../../store/postgres.js";

async function binFolder() {
  const onPath = findOnPath("initdb", process.env);
  const debian = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql").sort().reverse() : [];
  // Not in the user's cache: Postgres refuses to run as root, and nobody else can read root's home.
  const prefix = join(tmpdir(), `colloquy-test-postgres-${process.getuid?.() ?? 0}`);
  const found = [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...debian.map((version) => `/usr/lib/postgresql/${version}/bin`),
    join(prefix, "bin"),
  ].find((folder) => isProgram(join(folder, "postgres")));
  if (found) return found;
  const conda = findConda(process.env);
  if (!conda) throw new Error("The tests need Postgres. Install it or micromamba, or set TEST_DATABASE_URL.");
  await installFromCondaForge(conda, "postgresql", prefix, process.env);
  return join(prefix, "bin");
}

/** A throw-away Postgres server. `crash` ends it with no checkpoint, and `start` brings it back on the same port. */
export async function startPostgres({ durable = false } = {}) {
  const bin = await binFolder();
  const data = mkdtempSync(join(tmpdir(), "colloquy-postgres-"));
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(data, user.uid, user.gid);
  const init = ["-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  execFileSync(join(bin, "initdb"), init, { ...user, cwd: data, stdio: "pipe" });
  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=400"];
  if (!durable) settings.push("fsync=off", "full_page_writes=off");
  const args = ["-D", data, "-p", String(port), ...settings.flatMap((setting) => ["-c", setting])];
  let server: Awaited<ReturnType<typeof startGuarded>>;

  async function start() {
    server = await startGuarded({ command: join(bin, "postgres"), args, signal: "SIGQUIT", ...user }, port);
    for (const deadline = Date.now() + 60_000; ; await setTimeout(50)) {
      try {
        return await (await connectPostgres(url)).close();
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  await start();
  return {
    url,
    port,
    start,
    crash: () => server.stop(),
    async stop() {
      await server.stop();
      rmSync(data, { recursive: true, force: true });
    },
  };
}
