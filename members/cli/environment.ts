import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { credentialName, secretsInUrl } from "../calling/secrets.js";

/** What any program needs to run, find its login and reach the network. */
const BASIC = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE", "TZ"],
  ...["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"],
  ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"],
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"],
];

export function allowListed(env: NodeJS.ProcessEnv, more: string[]): Record<string, string> {
  return Object.fromEntries([...BASIC, ...more].flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

export function secretsIn(env: Record<string, string>): string[] {
  return Object.entries(env).flatMap(([name, value]) =>
    credentialName.test(name) ? value.trim() : secretsInUrl(value),
  );
}

/** Relative entries of PATH are skipped: they would find a program in the repository under review. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | null {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const candidates = name.includes("/") ? [name] : folders.map((folder) => join(folder, name));
  return candidates.find((path) => isFile(path, constants.X_OK)) ?? null;
}

export function isFile(path: string, mode: number = constants.F_OK): boolean {
  try {
    accessSync(path, mode);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
