import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { problemFor } from "../problem.js";
import type { Call, Standing } from "../route.js";

export type McpCall = Call<unknown, unknown>;

export interface Tool {
  roles: Standing[];
  register(server: McpServer, call: McpCall): void;
}

export const discussion_id = z.string().describe("A discussion's id, a unique prefix of one, or a channel's name");

/** An MCP client gives up on a call after 60 seconds. */
export const waitSeconds = z.number().min(0).max(50);

/** Documents go as text of their own, which a model reads better than a JSON string. */
export function result(data: object, ...documents: string[]): CallToolResult {
  return { content: [JSON.stringify(data), ...documents].map((text) => ({ type: "text", text })) };
}

export function tool<Shape extends z.ZodObject>(spec: {
  name: string;
  description: string;
  roles: Standing[];
  input: Shape;
  readOnly?: boolean;
  run(input: z.output<Shape>, call: McpCall): Promise<CallToolResult>;
}): Tool {
  const { name, description, roles, input, readOnly = false } = spec;
  const inputSchema: z.ZodObject = input;
  return {
    roles,
    register(server, call): void {
      const annotations = { readOnlyHint: readOnly, openWorldHint: false };
      server.registerTool(name, { description, inputSchema, annotations }, async (given) => {
        try {
          return await spec.run(input.parse(given), call);
        } catch (error) {
          const { code, detail, errors } = problemFor(error, call.reply);
          return { ...result({ code, detail, errors }), isError: true };
        }
      });
    },
  };
}
