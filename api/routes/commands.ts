import type { z } from "zod";
import { ActionRequest } from "../../contracts/conversation.js";
import { Discussion } from "../../contracts/discussion.js";
import { limits } from "../../contracts/limits.js";
import * as requests from "../../contracts/requests.js";
import { command, type OwnerCommand } from "../../service/command.js";
import { submit } from "../../service/submit.js";
import { owners, ownersAndDelegates, post, type Route, type Standing, submitters } from "../route.js";

function commandRoute<Body>(spec: {
  name: string;
  at: string;
  summary: string;
  roles: Standing[];
  body: z.ZodType<Body>;
  bodyBytes?: number;
  command(body: Body, member: string): OwnerCommand;
}): Route {
  return post({
    ...spec,
    path: `/v1/discussions/{id}/${spec.at}`,
    responses: { 200: { description: "The discussion after the command", json: Discussion } },
    handle: ({ service, actor, param, body, key }) =>
      command(service, actor, param("id"), spec.command(body, param("member")), key),
  });
}

export const commandRoutes: Route[] = [
  post({
    name: "submit",
    path: "/v1/discussions",
    summary: "Submit a brief, or rejoin the discussion of the same inputs",
    roles: submitters,
    body: requests.Submission,
    bodyBytes: limits.submission_bytes,
    responses: {
      200: { description: "The same inputs again: their discussion", json: Discussion },
      201: { description: "A new discussion", json: Discussion },
    },
    async handle({ service, actor, body, key, reply }) {
      const { created, discussion } = await submit(service, actor, body, key);
      if (created) reply.code(201).header("location", `/v1/discussions/${discussion.id}`);
      return discussion;
    },
  }),
  post({
    name: "estimate",
    path: "/v1/estimates",
    summary: "Estimate the calls and tokens of a submission, storing nothing",
    roles: submitters,
    body: requests.Submission,
    bodyBytes: limits.submission_bytes,
    keyed: false,
    responses: { 200: { description: "The estimate", json: requests.Estimate } },
    handle: async ({ service, actor, body }) =>
      (await import("../../service/estimate.js")).estimate(service, actor, body),
  }),
  commandRoute({
    name: "answer",
    at: "answers",
    summary: "Settle questions, all or none. After sign-off this opens a successor, which has another id",
    roles: ownersAndDelegates,
    body: requests.AnswersRequest,
    bodyBytes: limits.submission_bytes,
    command: (body) => ({ type: "answer", ...body }),
  }),
  commandRoute({
    name: "confirm",
    at: "confirm",
    summary: "Confirm the PRD with this digest",
    roles: owners,
    body: requests.ConfirmRequest,
    command: (body) => ({ type: "confirm", ...body }),
  }),
  commandRoute({
    name: "reject",
    at: "reject",
    summary: "Reject the PRD. The reason becomes a revision request",
    roles: owners,
    body: requests.RejectRequest,
    command: ({ artifact_digest = null, reason }) => ({ type: "reject", artifact_digest, reason }),
  }),
  commandRoute({
    name: "speak",
    at: "messages",
    summary: "Say something as the owner",
    roles: owners,
    body: requests.MessageRequest,
    command: (body) => ({ type: "speak", ...body }),
  }),
  commandRoute({
    name: "act",
    at: "actions",
    summary: "Take one of the actions that `conversation.actions` offers",
    roles: owners,
    body: ActionRequest,
    command: (body) => ({ type: "act", ...body }),
  }),
  commandRoute({
    name: "pause",
    at: "pause",
    summary: "Start no more turns until the discussion is resumed",
    roles: owners,
    body: requests.ReasonRequest,
    command: (body) => ({ type: "pause", ...body }),
  }),
  commandRoute({
    name: "resume",
    at: "resume",
    summary: "Go on after a pause or a stall. Raising a limit needs the owner or a delegate",
    roles: submitters,
    body: requests.ResumeRequest,
    command: (body) => ({ type: "resume", ...body }),
  }),
  commandRoute({
    name: "cancel",
    at: "cancel",
    summary: "Close the discussion unsigned",
    roles: owners,
    body: requests.ReasonRequest,
    command: (body) => ({ type: "cancel", ...body }),
  }),
  commandRoute({
    name: "excuse",
    at: "members/{member}/excuse",
    summary: "Go on without this member",
    roles: owners,
    body: requests.ReasonRequest,
    command: (body, member_id) => ({ type: "excuse", member_id, ...body }),
  }),
  commandRoute({
    name: "invite",
    at: "members/{member}/invitation",
    summary: "Approve or decline an invitation",
    roles: owners,
    body: requests.InvitationRequest,
    command: ({ approve, profile_id = null }, member_id) => ({ type: "invite", member_id, approve, profile_id }),
  }),
];
