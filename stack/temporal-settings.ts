import { readFileSync } from "node:fs";
import type { TLSConfig } from "@temporalio/client";
import { Refusal } from "../contracts/refusal.js";
import type { Env } from "./programs.js";

export interface TemporalSettings {
  namespace: string;
  connection: { address: string; tls?: TLSConfig | boolean; apiKey?: string };
}

function pem(env: Env, name: string): Uint8Array | undefined {
  const [data, path] = [env[`${name}_DATA`], env[`${name}_PATH`]];
  if (data) return Buffer.from(data);
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    throw new Refusal("invalid_config", `${name}_PATH cannot be read (${String(error)}). Point it at a PEM file.`);
  }
}

function tlsSwitch(env: Env): boolean | undefined {
  const value = env.TEMPORAL_TLS;
  if (!value) return undefined;
  if (/^(true|1|false|0)$/i.test(value)) return /^(true|1)$/i.test(value);
  throw new Refusal("invalid_config", `TEMPORAL_TLS is "${value}". Set it to true or false.`);
}

function tls(env: Env): TLSConfig | boolean {
  const isOn = tlsSwitch(env);
  if (isOn === false) return false;
  const [crt, key] = [pem(env, "TEMPORAL_TLS_CLIENT_CERT"), pem(env, "TEMPORAL_TLS_CLIENT_KEY")];
  if (Boolean(crt) !== Boolean(key)) {
    throw new Refusal("invalid_config", "Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH.");
  }
  const config: TLSConfig = {
    serverNameOverride: env.TEMPORAL_TLS_SERVER_NAME || undefined,
    serverRootCACertificate: pem(env, "TEMPORAL_TLS_SERVER_CA_CERT"),
    clientCertPair: crt && key ? { crt, key } : undefined,
  };
  return Object.values(config).some(Boolean) ? config : Boolean(isOn || env.TEMPORAL_API_KEY);
}

/** The server that the variables of Temporal's own CLI name, or undefined where there is none. */
export function temporalSettings(env: Env): TemporalSettings | undefined {
  const address = env.TEMPORAL_ADDRESS;
  if (!address) return undefined;
  if (!/^(\[[\da-f:]+\]|[\w.-]+)(:\d+)?$/i.test(address)) {
    throw new Refusal("invalid_config", `TEMPORAL_ADDRESS is "${address}". Write it as HOST:PORT, with no scheme.`);
  }
  return {
    namespace: env.TEMPORAL_NAMESPACE || "default",
    connection: { address, tls: tls(env), apiKey: env.TEMPORAL_API_KEY || undefined },
  };
}
