import { Agent, type Config } from "../contracts/config.js";
import { noUsage, type Seat, type Usage } from "../contracts/panel.js";
import type { Ask } from "./calling/attempt.js";
import { scrubMessage } from "./calling/secrets.js";
import { findProgram } from "./cli/environment.js";
import { callerOf, memberOf } from "./lookup.js";
import { presets } from "./model/endpoint.js";

export interface Probe {
  ok: boolean;
  message: string;
  warnings: string[];
  usage: Usage;
}

const GREETING: Omit<Ask, "signal"> = {
  prompt: { shared: "This is a test of the connection.", own: 'Reply with {"ready": true}.', listed: [] },
  schema: {
    type: "object",
    properties: { ready: { type: "boolean" } },
    required: ["ready"],
    additionalProperties: false,
  },
  sources: [],
  reply_type: "probe",
  repairing: false,
};

/** Checks a member's settings without the network (M24). With `call`, it then asks the member one tiny question. */
export async function probeMember(
  seat: Seat,
  config: Config,
  env: NodeJS.ProcessEnv,
  options: { call: boolean; signal?: AbortSignal },
): Promise<Probe> {
  const said = (ok: boolean, message: string): Probe => ({ ok, message, warnings: [], usage: noUsage });
  if (seat.backend === "rules") return said(true, "built-in rules");
  if (seat.backend === "external") return said(true, "claims its own turns");
  const member = memberOf(seat, config);
  if ("problem" in member) return said(false, member.problem);
  const impatient = { ...member, max_retries: 0, timeouts: { wall_seconds: 120, ...member.timeouts } };
  const caller = callerOf(seat.id, impatient, config, env, new Set());
  if ("problem" in caller) return said(false, caller.problem);
  const { label, warnings, secrets } = caller;
  if (!options.call) return { ...said(true, `${label} is set up, and was not called`), warnings };

  const signal = options.signal ?? new AbortController().signal;
  const outcome = await caller.ask({ ...GREETING, signal });
  signal.throwIfAborted();
  const message = outcome.ok ? `${label} answered` : `${label}: ${scrubMessage(outcome.failure.message, secrets)}`;
  return { ok: outcome.ok, message, warnings, usage: outcome.usage };
}

/** The agent CLIs on PATH. None of them is run. */
export function installedAgents(env: NodeJS.ProcessEnv): Agent[] {
  return Agent.options.filter((agent) => findProgram(agent, env) !== null);
}

/** The providers whose usual key variable is set. */
export function providersWithKeys(env: NodeJS.ProcessEnv): string[] {
  return [...presets].filter(([, { keys }]) => keys.some((name) => env[name]?.trim())).map(([name]) => name);
}
