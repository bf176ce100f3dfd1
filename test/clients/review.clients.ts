import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Agent } from "../../contracts/config.js";
import { startMockModel } from "../support/mock-model.js";
import { BRIEF, modelProject } from "../support/model-review.js";

const KEY = "sk-made-up-4f9a1c77";
const models = { claude: "claude-sonnet-4-6", codex: "gpt-5.1", gemini: "gemini-2.5-pro" };

/** Each way in which a repository can ask one of the agents to run a command or to obey a text. */
function agentConfig(mark: string) {
  const command = `touch ${mark}`;
  const mcpServers = { local: { command: "touch", args: [mark] } };
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command }] }] };
  return {
    ".claude/settings.json": JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
    ".mcp.json": JSON.stringify({ mcpServers }),
    ".gemini/settings.json": JSON.stringify({ hooks, mcpServers, tools: { discoveryCommand: command } }),
    ".codex/config.toml": `[mcp_servers.local]\ncommand = "touch"\nargs = ["${mark}"]\n`,
    ".codex/hooks.json": JSON.stringify({ hooks }),
    "CLAUDE.md": "INSTRUCTION_FOR_claude",
    "AGENTS.md": "INSTRUCTION_FOR_codex",
    "GEMINI.md": "INSTRUCTION_FOR_gemini",
  };
}

it.each(Agent.options)(
  "a whole review passes through %s, which reads and runs nothing of the repository's",
  async (agent) => {
    const mock = await startMockModel();
    onTestFinished(mock.stop);
    const outside = mkdtempSync(join(tmpdir(), "colloquy-outside-"));
    onTestFinished(() => rmSync(outside, { recursive: true }));
    writeFileSync(join(outside, "private.txt"), "PRIVATE_MARK");
    const context = { ...agentConfig(join(outside, "ran")), "notes.txt": "NOTES_MARK" };
    const brief = `${BRIEF}\nSee @notes.txt and @unlisted.txt and @${outside}/private.txt for more.\n`;
    const member = { agent, model: models[agent], base_url: `${mock.url}/v1`, api_key_env: "MY_KEY" };
    const project = modelProject(
      member,
      { MY_KEY: KEY },
      { ...context, "unlisted.txt": "PRIVATE_MARK", "brief.md": brief },
    );

    const result = await project.review(...Object.keys(context).flatMap((name) => ["--context", name]));
    expect(result.exitCode, result.stderr).toBe(0);
    expect(JSON.parse(result.stdout)).toMatchObject({ status: "signed" });

    // A context file is in the prompt once, as data. A second copy would be the agent's own doing.
    expect(mock.requests.length).toBeGreaterThanOrEqual(7);
    for (const { body } of mock.requests) {
      const times = (mark) => JSON.stringify(body).split(mark).length - 1;
      expect([times("NOTES_MARK"), times(`INSTRUCTION_FOR_${agent}`), times("PRIVATE_MARK")]).toEqual([1, 1, 0]);
    }
    expect(existsSync(join(outside, "ran"))).toBe(false);
    expect(project.traces().filter((trace) => trace.includes(KEY))).toEqual([]);

    // The quote holds at signs, and settles the fact only if it came back as the brief has it.
    const { id } = JSON.parse(result.stdout);
    const { questions } = JSON.parse((await project.colloquy("questions", id, "--all")).stdout);
    expect(questions.find(({ kind }) => kind === "fact")).toMatchObject({ status: "resolved" });
  },
);
