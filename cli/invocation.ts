import { Refusal } from "../contracts/refusal.js";
import type { Exit } from "./exit.js";
import type { Output } from "./output.js";

/** A command's flags and the global ones, by their names without the dashes, such as `max-tokens` or `no-wait`. */
export interface Flags {
  on(name: string): boolean;
  text(name: string): string | undefined;
  required(name: string): string;
  /** Every value of a flag that may be repeated. */
  list(name: string): string[];
  integer(name: string): number | undefined;
  /** Reads 90, 90s, 15m, 2h or 7d. */
  seconds(name: string): number | undefined;
  choice<T extends string>(name: string, choices: readonly T[]): T | undefined;
}

export interface Invocation {
  /** Positional arguments. Those written `<so>` in the usage are there, and `arg` gives them. */
  args: string[];
  arg(index: number): string;
  flags: Flags;
  out: Output;
  env: NodeJS.ProcessEnv;
}

export interface CommandSpec {
  /** Such as `status [id]` or `turn run <command...>`. */
  usage: string;
  summary: string;
  /** Such as `"--out <dir>": "where the files go"`. */
  flags?: Record<string, string>;
  /** Exit 1 is kept for a discussion that ended unsigned, and a refusal is exit 2. */
  runsDiscussion?: boolean;
  load(): Promise<{ run(cli: Invocation): Promise<Exit> }>;
}

export function badUsage(message: string): Refusal {
  return new Refusal("invalid_input", message);
}

const UNIT_SECONDS: Record<string, number> = { "": 1, ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };

export function flagsOf(given: Map<string, string[]>): Flags {
  const text = (name: string): string | undefined => given.get(name)?.at(-1);
  return {
    on: (name): boolean => given.has(name),
    text,
    list: (name): string[] => given.get(name) ?? [],
    required(name): string {
      const value = text(name);
      if (!value?.trim()) throw badUsage(`This command needs --${name}. Add --help to see how it is used.`);
      return value;
    },
    integer(name): number | undefined {
      const value = text(name);
      if (value === undefined) return undefined;
      if (/^(\d{1,15}|\d{1,3}([,_]\d{3}){1,4})$/.test(value)) return Number(value.replace(/[,_]/g, ""));
      throw badUsage(`--${name} takes a whole number, 0 or more, and "${value}" is not one.`);
    },
    seconds(name): number | undefined {
      const value = text(name);
      if (value === undefined) return undefined;
      const [, amount, unit = ""] = /^(\d{1,9}(?:\.\d+)?)\s*(ms|[smhd])?$/.exec(value.toLowerCase()) ?? [];
      if (amount === undefined) throw badUsage(`--${name} takes a time such as 90s, 15m or 2h, not "${value}".`);
      return Number(amount) * (UNIT_SECONDS[unit] ?? 1);
    },
    choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
      const value = text(name);
      const choice = choices.find((one) => one.toLowerCase() === value?.toLowerCase());
      if (value === undefined || choice !== undefined) return choice;
      throw badUsage(`--${name} cannot be "${value}". Choose from ${choices.join(", ")}.`);
    },
  };
}
