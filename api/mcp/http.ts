import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { Refusal } from "../../contracts/refusal.js";
import { standingOf } from "../access.js";
import { version } from "../version.js";
import { memberInstructions, memberTools } from "./member-tools.js";
import { ownerInstructions, ownerTools } from "./owner-tools.js";
import { readingTools } from "./reading-tools.js";
import type { McpCall } from "./tool.js";

const tools = [...memberTools, ...readingTools, ...ownerTools];

/** Each request gets a server of its own, so there is no session, and any process may answer the next one. */
export async function answerMcp(call: McpCall): Promise<Response> {
  const { actor, body, request } = call;
  // One request is one command, for the rate limit and for its Idempotency-Key.
  if (Array.isArray(body)) throw new Refusal("invalid_input", "JSON-RPC batches are not taken. Send one at a time.");
  const instructions = actor.role === "member" ? memberInstructions : ownerInstructions;
  const server = new McpServer({ name: "colloquy", version }, { instructions });
  for (const { roles, register } of tools) if (roles.some((role) => role === standingOf(actor))) register(server, call);

  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  const headers = new Headers({ accept: "application/json, text/event-stream", "content-type": "application/json" });
  const protocol = request.headers["mcp-protocol-version"];
  if (typeof protocol === "string") headers.set("mcp-protocol-version", protocol);
  try {
    return await transport.handleRequest(new Request("mcp:", { method: "POST", headers }), { parsedBody: body });
  } finally {
    await server.close();
  }
}
