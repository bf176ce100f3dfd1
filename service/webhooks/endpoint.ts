import { createHmac } from "node:crypto";
import { Refusal } from "../../contracts/refusal.js";
import type { Service } from "../service.js";

export interface Endpoint {
  url: string;
  key: Buffer | null;
}

const SECRET = /^(?:whsec_)?([A-Za-z0-9+/]{32,}={0,2})$/;

/** Its messages name variables and never quote them: an address may be as secret as a key. */
export function endpointOf({ config, env }: Pick<Service, "config" | "env">, name: string): Endpoint {
  const refusal = (cause: string): Refusal => new Refusal("invalid_config", `The webhook ${name} ${cause}.`);
  const hook = Object.hasOwn(config.webhooks, name) ? config.webhooks[name] : undefined;
  if (!hook) throw refusal("is not in this process's config. Give every process the same config");
  const address = hook.url ?? env[hook.url_env ?? ""]?.trim() ?? "";
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw refusal(`needs an http or https address, with no user name or password, in ${hook.url_env ?? "`url`"}`);
  }
  if (hook.secret_env === undefined) return { url: url.href, key: null };
  const secret = SECRET.exec(env[hook.secret_env]?.trim() ?? "")?.[1];
  if (!secret) {
    throw refusal(`needs a secret of 24 bytes or more in ${hook.secret_env}, such as whsec_$(openssl rand -base64 32)`);
  }
  return { url: url.href, key: Buffer.from(secret, "base64") };
}

/** The headers of the Standard Webhooks scheme. */
export function signedHeaders({ key }: Endpoint, id: string, body: string): Record<string, string> {
  const timestamp = `${Math.floor(Date.now() / 1000)}`;
  const signature = key && createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    ...(signature && { "webhook-signature": `v1,${signature}` }),
  };
}
