import { z } from "zod";
import { Config } from "../contracts/config.js";
import { Refusal } from "../contracts/refusal.js";
import { isRuleCode, ruleCodes } from "../contracts/rule-codes.js";
import { nearest } from "../documents/nearest.js";
import { type ConfigFile, readConfigFile } from "./config-file.js";
import type { Invocation } from "./invocation.js";

export interface LoadedConfig {
  config: Config;
  configDir: string;
  /** Null where there is no config file. */
  path: string | null;
}

interface Slip {
  path: PropertyKey[];
  message: string;
}

function unwrapped(shape: z.core.$ZodType): z.core.$ZodType {
  const wraps =
    shape instanceof z.ZodOptional ||
    shape instanceof z.ZodDefault ||
    shape instanceof z.ZodPrefault ||
    shape instanceof z.ZodNullable;
  return wraps ? unwrapped(shape.unwrap()) : shape;
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads values as a person means them (`P1`, `yes`, `2_000_000`, a key left empty), and notes unknown keys. */
function eased(value: unknown, wrapped: z.core.$ZodType, path: PropertyKey[], slips: Slip[]): unknown {
  const shape = unwrapped(wrapped);
  if (shape instanceof z.ZodArray) {
    return [value].flat().map((item, at) => eased(item, shape.element, [...path, at], slips));
  }
  if (shape instanceof z.ZodRecord && isMapping(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, eased(item ?? {}, shape.valueType, [...path, key], slips)]),
    );
  }
  if (shape instanceof z.ZodObject && isMapping(value)) {
    const known = Object.keys(shape.shape);
    const entries = Object.entries(value).flatMap(([key, item]) => {
      if (known.includes(key))
        return item === null ? [] : [[key, eased(item, shape.shape[key], [...path, key], slips)]];
      slips.push({ path: [...path, key], message: `unknown key. ${suggestion(key, known, "key")}` });
      return [];
    });
    return Object.fromEntries(entries);
  }
  if (shape instanceof z.ZodString && typeof value === "number") return String(value);
  if (typeof value !== "string") return value;
  if (shape instanceof z.ZodEnum) return shape.options.find((one) => one === value.toLowerCase()) ?? value;
  if (shape instanceof z.ZodBoolean && /^(yes|no|on|off|true|false)$/i.test(value)) return /^(y|on|t)/i.test(value);
  if (shape instanceof z.ZodNumber && /^(\d+|\d{1,3}([_,]\d{3})+)$/.test(value))
    return Number(value.replace(/\D/g, ""));
  return value;
}

function suggestion(word: string, known: string[], what: string): string {
  const near = nearest(word, known);
  return near?.close
    ? `Did you mean "${near.word}"?`
    : `The nearest known ${what} is "${near?.word}"; there are ${known.join(", ")}.`;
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

/** The file of --config, else colloquy.yaml, else the defaults. Every fault is reported at once, with its line. */
export function loadConfig(cli: Pick<Invocation, "flags">): LoadedConfig {
  const file = readConfigFile(cli);
  const slips: Slip[] = [];
  const parsed = Config.safeParse(eased(file.data, Config, [], slips));
  slips.push(...(parsed.success ? ruleSlips(parsed.data) : parsed.error.issues));
  if (!parsed.success || slips.length > 0) throw refusalFor(file, slips);
  return { config: parsed.data, configDir: file.dir, path: file.path };
}
