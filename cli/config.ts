import { z } from "zod";
import { Config } from "../contracts/config.js";
import { Refusal } from "../contracts/refusal.js";
import { isRuleCode, ruleCodes } from "../contracts/rule-codes.js";
import { readShape, type Slip, suggestion } from "../documents/typed-values.js";
import { type ConfigFile, readConfigFile } from "./config-file.js";
import type { Invocation } from "./invocation.js";

export interface LoadedConfig {
  config: Config;
  configDir: string;
  /** Null where there is no config file. */
  path: string | null;
  lineOf: ConfigFile["lineOf"];
}

function ruleSlips(config: Config): Slip[] {
  return config.policy.rules_off.flatMap((code, at) => {
    const message = `"${code}" is not a rule code. ${suggestion(code, Object.keys(ruleCodes), "code")}`;
    return isRuleCode(code) ? [] : [{ path: ["policy", "rules_off", at], message }];
  });
}

function refusalFor(file: ConfigFile, slips: Slip[]): Refusal {
  const errors = slips
    .map(({ path, message }) => ({ line: file.lineOf(path), path: z.core.toDotPath(path), message }))
    .sort((a, b) => a.line - b.line);
  return new Refusal(
    "invalid_config",
    errors.map(({ line, path, message }) => `${file.path}:${line}: ${path && `${path}: `}${message}`).join("\n"),
    errors.map(({ path, message }) => ({ path, message })),
  );
}

function checked(file: ConfigFile): LoadedConfig {
  const read = readShape(Config, file.data);
  const slips = read.ok ? ruleSlips(read.value) : read.slips;
  if (!read.ok || slips.length > 0) throw refusalFor(file, slips);
  return { config: read.value, configDir: file.dir, path: file.path, lineOf: file.lineOf };
}

/** The file of --config, else colloquy.yaml, else the defaults. Every fault is reported at once, with its line. */
export function loadConfig(cli: Pick<Invocation, "flags">): LoadedConfig {
  return readConfigFile(cli, checked);
}

/** Gives a panel's fault, which starts with `panels.NAME` or `catalogue.ID`, its file and line. */
export function locatedInConfig(error: unknown, { path, lineOf }: LoadedConfig): unknown {
  if (!(error instanceof Refusal) || path === null) return error;
  const [, section, name, key] = /^(panels|catalogue)\.([^.:]+)(?:\.([^:]+))?: /.exec(error.message) ?? [];
  if (section === undefined || name === undefined) return error;
  const isSetting = key === "leader" || (key === "synthesizer" && error.message.includes("is not a member"));
  const steps = key === undefined ? [] : isSetting ? [key] : ["members", key];
  return new Refusal(error.code, `${path}:${lineOf([section, name, ...steps])}: ${error.message}`);
}
