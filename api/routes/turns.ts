import { AttemptsLeft, LeaseRenewal, Problem, ReplyAccepted } from "../../contracts/http.js";
import { limits } from "../../contracts/limits.js";
import { Refusal } from "../../contracts/refusal.js";
import { ClaimRequest, FailRequest, HeartbeatRequest, ReplyRequest, Turn } from "../../contracts/requests.js";
import { problemOf, sendProblem } from "../problem.js";
import { members, post, type Route } from "../route.js";

// It brings the prompts and the reply schemas, which a process that only reads has no use for.
const external = (): Promise<typeof import("../../service/external.js")> => import("../../service/external.js");

export const turnRoutes: Route[] = [
  post({
    name: "claim",
    path: "/v1/turns/claim",
    summary: "Take the lease on your next turn",
    roles: members,
    body: ClaimRequest,
    keyed: false,
    responses: {
      200: { description: "Your turn", json: Turn },
      204: { description: "None yet" },
      410: { description: "That discussion is over", json: Problem },
    },
    handle: async ({ service, actor, body, signal, reply }) =>
      (await (await external()).claimTurn(service, actor, body, signal)) ?? reply.code(204).send(),
  }),
  post({
    name: "heartbeat",
    path: "/v1/turns/{turn}/heartbeat",
    summary: "Keep the lease for longer",
    roles: members,
    body: HeartbeatRequest,
    keyed: false,
    responses: { 200: { description: "The lease's new end", json: LeaseRenewal } },
    handle: async ({ service, actor, param, body }) =>
      (await external()).heartbeatTurn(service, actor, param("turn"), body.lease),
  }),
  post({
    name: "reply",
    path: "/v1/turns/{turn}/reply",
    summary: "Reply to a turn, with raw text or an object",
    roles: members,
    body: ReplyRequest,
    bodyBytes: 8 * limits.reply_bytes,
    responses: {
      200: { description: "The reply was applied", json: ReplyAccepted },
      422: { description: "Every error of the reply. It spent an attempt, and the lease still holds", json: Problem },
    },
    async handle({ service, actor, param, body, key, reply }) {
      const result = await (await external()).replyToTurn(service, actor, param("turn"), body, key);
      if (result.ok) return result;
      const { errors, attempts_left } = result;
      const next = attempts_left > 0 ? "Mend every error and send it again under the same lease" : "The turn is over";
      const refusal = new Refusal("reply_invalid", `The reply is not valid. ${next}.`, errors);
      return sendProblem(reply, { ...problemOf(refusal), attempts_left });
    },
  }),
  post({
    name: "fail",
    path: "/v1/turns/{turn}/fail",
    summary: "Give a turn back, spending an attempt",
    roles: members,
    body: FailRequest,
    responses: { 200: { description: "The turn can be claimed again while attempts are left", json: AttemptsLeft } },
    handle: async ({ service, actor, param, body, key }) =>
      (await external()).failTurn(service, actor, param("turn"), body, key),
  }),
];
