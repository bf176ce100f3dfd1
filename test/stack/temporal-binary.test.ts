import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { startDevServer } from "../../stack/dev-server.js";
import { findTemporal, fromCondaForge, provideTemporal } from "../../stack/temporal-binary.js";
import { temporalSettings } from "../../stack/temporal-settings.js";

const root = mkdtempSync(join(tmpdir(), "colloquy-binary-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

function program(path: string, script = "") {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return join(root, path);
}

it("prefers the variable, then PATH, then the cache", () => {
  const [named, onPath, cached] = ["named", "path/temporal", "cache/colloquy/temporal"].map((path) => program(path));
  const env = { XDG_CACHE_HOME: join(root, "cache") };
  expect(findTemporal({ ...env, PATH: join(root, "path"), COLLOQUY_TEMPORAL_BIN: named })).toBe(named);
  expect(findTemporal({ ...env, PATH: join(root, "path") })).toBe(onPath);
  expect(findTemporal(env)).toBe(cached);
  expect(() => findTemporal({ ...env, COLLOQUY_TEMPORAL_BIN: root })).toThrow(/COLLOQUY_TEMPORAL_BIN/);
});

it("keeps what a later source fetched, and nothing else", async () => {
  const env = { XDG_CACHE_HOME: join(root, "fetched") };
  const binary = await provideTemporal(env, [fromCondaForge, async () => program("download/temporal-1.0")]);
  expect(findTemporal(env)).toBe(binary);
  expect(readdirSync(dirname(binary))).toEqual(["temporal"]);
});

it("says in one message what to install when every source fails", async () => {
  const env = {
    XDG_CACHE_HOME: join(root, "empty"),
    PATH: dirname(program("conda/mamba", "echo offline >&2; exit 1")),
  };
  await expect(provideTemporal(env, [fromCondaForge])).rejects.toThrow(/offline.*Install it.*TEMPORAL_ADDRESS/);
});

it("gives the reason of a binary that will not start", async () => {
  await expect(startDevServer(program("broken", "echo unknown command >&2; exit 2"))).rejects.toThrow(
    /unknown command/,
  );
});

it("reads Temporal's usual variables, and turns TLS on for a key or a certificate", () => {
  const TEMPORAL_ADDRESS = "127.0.0.1:7233";
  const connection = (env: object) => temporalSettings({ TEMPORAL_ADDRESS, ...env })?.connection;
  expect(temporalSettings({})).toBeUndefined();
  expect(connection({})?.tls).toBe(false);
  expect(connection({ TEMPORAL_API_KEY: "k" })).toMatchObject({ tls: true, apiKey: "k" });
  expect(connection({ TEMPORAL_API_KEY: "k", TEMPORAL_TLS: "False" })?.tls).toBe(false);
  expect(connection({ TEMPORAL_TLS_CLIENT_CERT_DATA: "c", TEMPORAL_TLS_CLIENT_KEY_DATA: "k" })?.tls).toMatchObject({
    clientCertPair: { crt: Buffer.from("c"), key: Buffer.from("k") },
  });
  expect(() => connection({ TEMPORAL_TLS_CLIENT_CERT_DATA: "c" })).toThrow(/both/);
  expect(() => connection({ TEMPORAL_TLS_SERVER_CA_CERT_PATH: join(root, "none") })).toThrow(/CA_CERT_PATH/);
  expect(() => connection({ TEMPORAL_ADDRESS: "http://127.0.0.1:7233" })).toThrow(/HOST:PORT/);
});
