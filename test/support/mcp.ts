import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";

export const overHttp = (url: string, token: string) =>
  new StreamableHTTPClientTransport(new URL("/mcp", url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });

/** The official client. `call` gives a result's JSON, with the document that follows it as `document`. */
export async function connectMcp(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    client,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    async call(name: string, input: object = {}) {
      const { content, isError = false } = await client.callTool({ name, arguments: input });
      return { ...JSON.parse(content[0].text), document: content[1]?.text, isError };
    },
  };
}
