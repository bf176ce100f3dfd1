import type { Problem } from "../contracts/http.js";
import { type Fault, Refusal, type RefusalCode, refusalKinds } from "../contracts/refusal.js";

/** A 422: the reply spent an attempt, and the lease still holds. */
export class InvalidReply extends Refusal {
  constructor(
    message: string,
    errors: Fault[],
    readonly attemptsLeft: number,
  ) {
    super("reply_invalid", message, errors);
  }
}

/** For a code from a newer server, and for a proxy that answered in the server's place. */
const codeByStatus: Record<number, RefusalCode> = {
  400: "invalid_input",
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  409: "not_applicable",
  413: "too_large",
  429: "rate_limited",
};

function isRefusalCode(code: unknown): code is RefusalCode {
  return typeof code === "string" && Object.hasOwn(refusalKinds, code);
}

function problemIn(body: string): Partial<Problem> {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

export function refusalFrom(server: string, status: number, body: string): Refusal {
  const problem = problemIn(body);
  const code = isRefusalCode(problem.code) ? problem.code : (codeByStatus[status] ?? "unavailable");
  const message =
    typeof problem.detail === "string"
      ? problem.detail
      : `${server} answered with HTTP ${status}, and not as Colloquy does. Check the address and any proxy before it.`;
  const errors = Array.isArray(problem.errors) ? problem.errors : [];
  return code === "reply_invalid"
    ? new InvalidReply(message, errors, problem.attempts_left ?? 0)
    : new Refusal(code, message, errors);
}
