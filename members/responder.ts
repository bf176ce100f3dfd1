import type { Config, MemberConfig } from "../contracts/config.js";
import type { Seat } from "../contracts/panel.js";
import type { Call, CallResult, Responder } from "./call.js";
import { failedForGood } from "./calling/attempt.js";
import { DEFAULT_MAX_CONCURRENT, DEFAULT_MAX_RETRIES, Lane } from "./calling/lane.js";
import { scrubMessage, scrubReply } from "./calling/secrets.js";
import { callerOf, memberOf } from "./lookup.js";
import { answerByRules } from "./rules/index.js";

/** Call it once for a process: its responders share each provider's limit, and what is learnt of each endpoint. */
export function createResponders(config: Config, env: NodeJS.ProcessEnv): (seat: Seat) => Responder {
  const lanes = new Map<string, Lane>();
  const schemaless = new Set<string>();

  function laneOf(provider: string): Lane {
    const lane = lanes.get(provider) ?? new Lane(config.providers[provider]?.max_concurrent ?? DEFAULT_MAX_CONCURRENT);
    lanes.set(provider, lane);
    return lane;
  }

  async function respond(seat: Seat, { briefing, prompt, schema, signal }: Call): Promise<CallResult> {
    const unusable = (problem: string): CallResult => failedForGood("error", `${seat.id}: ${problem}`);
    const member = memberOf(seat, config);
    if ("problem" in member) return unusable(member.problem);
    const caller = callerOf(seat.id, member, config, env, schemaless);
    if ("problem" in caller) return unusable(caller.problem);
    if (prompt.listed.length > 0 && !readsFiles(member)) {
      const chars = prompt.listed.reduce((sum, source) => sum + source.text.length, 0);
      const next = "Raise policy.inline_context_chars, or give less context.";
      return unusable(`it cannot read files, and ${chars} characters of context are not in its prompt. ${next}`);
    }

    const { sources, reply_type, repair } = briefing;
    const ask = { prompt, schema, sources, reply_type, repairing: repair !== null, signal };
    const maxRetries = member.max_retries ?? DEFAULT_MAX_RETRIES;
    const result = await laneOf(caller.provider).run(() => caller.ask(ask), maxRetries, signal);
    if (result.ok) return { ...result, text: scrubReply(result.text, caller.secrets) };
    const message = `${seat.id} (${caller.label}): ${scrubMessage(result.failure.message, caller.secrets)}`;
    return { ...result, failure: { ...result.failure, message } };
  }

  return (seat) => {
    switch (seat.backend) {
      case "rules":
        return answerByRules;
      case "external":
        return async () => failedForGood("error", `${seat.id} is external, and must claim its own turns.`);
      case "model":
      case "cli":
        return (call) => respond(seat, call);
    }
  };
}

/** False where context that is too large to inline would never reach the member, and so must be refused. */
export function canReadListedContext(seat: Seat, config: Config): boolean {
  if (seat.backend !== "cli") return true;
  const member = memberOf(seat, config);
  return "problem" in member || readsFiles(member);
}

function readsFiles(member: MemberConfig): boolean {
  return member.command ? member.reads_files === true : member.agent !== "codex";
}
