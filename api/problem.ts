import { STATUS_CODES } from "node:http";
import type { FastifyReply } from "fastify";
import type { Problem } from "../contracts/http.js";
import { type Fault, Refusal, type RefusalKind } from "../contracts/refusal.js";

export const PROBLEM_TYPE = "application/problem+json";

const statusOfKind: Record<RefusalKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  gone: 410,
  too_large: 413,
  unprocessable: 422,
  rate_limited: 429,
  unavailable: 503,
};

function problem(status: number, code: string, detail: string, errors: Fault[] = []): Problem {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, code, detail, errors };
}

export function problemOf(refusal: Refusal): Problem {
  return problem(statusOfKind[refusal.kind], refusal.code, refusal.message, refusal.errors);
}

export function sendProblem(reply: FastifyReply, body: Problem): FastifyReply {
  if (body.status === 401) reply.header("www-authenticate", 'Bearer realm="colloquy"');
  return reply.code(body.status).type(PROBLEM_TYPE).send(JSON.stringify(body));
}

/** Fastify's own errors carry a status; below 500 they are about the request. */
function requestFault(error: unknown, bodyBytes: number | undefined): Refusal | undefined {
  if (!(error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500)) return undefined;
  if (error.statusCode !== 413) return new Refusal("invalid_input", `The request cannot be read: ${error.message}.`);
  return new Refusal("too_large", `The body is larger than this route's limit of ${bodyBytes} bytes. Send less.`);
}

/** The text of a bug may quote anything, so it goes to the log and the caller gets the request's id. */
export function problemFor(error: unknown, reply: FastifyReply): Problem {
  const refusal = error instanceof Refusal ? error : requestFault(error, reply.request.routeOptions.bodyLimit);
  if (refusal?.kind === "unavailable") reply.log.warn({ cause: refusal.message }, "a request could not be served");
  if (refusal) return problemOf(refusal);
  reply.log.error({ err: error }, "a request failed");
  return problem(500, "internal", `Colloquy failed on this request. Its log has the cause, under ${reply.request.id}.`);
}
