import type { Config, MemberConfig } from "../../contracts/config.js";
import type { Caller, Unusable } from "../calling/attempt.js";
import { credentialName, secretsInUrl } from "../calling/secrets.js";
import { resolveEndpoint } from "./endpoint.js";

export function modelCaller(
  member: MemberConfig,
  config: Config,
  env: NodeJS.ProcessEnv,
  schemaless: Set<string>,
): Caller | Unusable {
  const endpoint = resolveEndpoint(member, config, env);
  if ("problem" in endpoint) return endpoint;
  if (endpoint.key && /[^\x20-\x7e]/.test(endpoint.key)) {
    return { problem: `${endpoint.key_variable} holds a character that no API key has. Set it again.` };
  }
  const url = new URL(endpoint.url);
  const credentials = Object.entries(member.headers ?? {}).filter(([name]) => credentialName.test(name));
  const secrets = [
    endpoint.key ?? "",
    ...secretsInUrl(endpoint.url),
    ...[...url.searchParams].filter(([name]) => credentialName.test(name)).map(([, value]) => value),
    ...credentials.map(([, value]) => value.replace(/^(Bearer|Basic) /i, "")),
  ];
  return {
    label: `${endpoint.model} at ${url.host}`,
    provider: endpoint.provider,
    secrets,
    warnings: credentials.map(([name]) => `The header ${name} looks like a credential in the config. Use api_key_env.`),
    // Imported here so that a run without models never loads the AI SDK.
    ask: async (ask) => (await import("./conversation.js")).converse({ member, endpoint, secrets, schemaless }, ask),
  };
}
