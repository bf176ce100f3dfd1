import { type Logger, levels, pino } from "pino";
import { Refusal } from "../contracts/refusal.js";
import type { Env } from "./programs.js";

/** JSON lines on stderr, since stdout belongs to the command. */
export function createLog(env: Env, usualLevel: "info" | "error"): Logger {
  const level = env.COLLOQUY_LOG_LEVEL?.toLowerCase() || usualLevel;
  const known = [...Object.keys(levels.values), "silent"];
  if (!known.includes(level)) {
    throw new Refusal("invalid_config", `COLLOQUY_LOG_LEVEL is "${level}". Choose one of ${known.join(", ")}.`);
  }
  return pino({ level, formatters: { level: (label) => ({ level: label }) } }, process.stderr);
}
