import type { Config } from "../contracts/config.js";
import type { Env } from "./programs.js";
import { shortDigest } from "./state-folder.js";

export interface StackOptions {
  /** The state folder. */
  state: string;
  config: Config;
  /** The folder that the config's relative paths start from. */
  configDir: string;
  env: Env;
  /** Is told why a start is taking long. */
  notify?: (line: string) => void;
}

export function configDigest({ config }: StackOptions): string {
  return shortDigest(JSON.stringify(config));
}
