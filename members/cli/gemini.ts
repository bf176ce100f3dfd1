import { join } from "node:path";
import { z } from "zod";
import { usageOf } from "../calling/attempt.js";
import { type Adapter, eventIn } from "./adapter.js";

const Count = z.number().catch(0);
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({ type: z.literal("tool_use") }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({
    type: z.literal("result"),
    status: z.string(),
    error: z.object({ message: z.string() }).optional(),
    stats: z.object({ input_tokens: Count, cached: Count, output_tokens: Count }).optional(),
  }),
]);

/** Its plan mode is no guard: a headless run approves its own way out of it. */
const READ_ONLY_POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
toolName = ["read_file", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 950
`;

export const gemini: Adapter = {
  install: "npm install -g @google/gemini-cli",
  provider: "google",
  key_variable: "GEMINI_API_KEY",
  url_variable: "GOOGLE_GEMINI_BASE_URL",
  variables: ["GEMINI_MODEL", "GEMINI_CLI_HOME", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"],
  cadence: "tokens",
  takes_schema: false,
  expands_mentions: true,
  retries_itself: false,
  // It exits with the status, modulo 256.
  statusOf: (exitCode) => (exitCode >= 144 ? exitCode + 256 : null),

  launch({ member, env, root }) {
    const url = env.GOOGLE_GEMINI_BASE_URL;
    const settings = {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      // A long list in JSON looks like a loop to it.
      model: { disableLoopDetection: true },
      // Its own retry of a cut stream prints the second answer straight after the half of the first.
      general: { enableAutoUpdate: false, maxAttempts: 1 },
    };
    return {
      args: [
        ...["-o", "stream-json", "--approval-mode", "default", "--admin-policy", join(root, "read-only.toml")],
        ...["-e", "none", "--allowed-mcp-server-names", "none", "--skip-trust"],
        ...(member.model ? ["-m", member.model] : []),
      ],
      env: {
        ...(url && { GOOGLE_GEMINI_BASE_URL: url.replace(/\/v1(beta)?\/?$/, "") }),
        // With a key it needs no login, so it gets a home of its own and leaves no history in the user's.
        ...(env.GEMINI_API_KEY && { GEMINI_CLI_HOME: join(root, "home") }),
      },
      files: {
        "read-only.toml": READ_ONLY_POLICY,
        "home/.gemini/settings.json": JSON.stringify(settings),
        // It loads the nearest .env above its working folder, and anyone may write one to the shared temp folder.
        ".env": "",
      },
    };
  },

  read(line, transcript, watchdog) {
    const event = eventIn(line, Event);
    if (event?.type === "message") {
      transcript.text += event.content;
      transcript.error = null;
      watchdog.answering();
    } else if (event?.type === "tool_use") {
      transcript.text = "";
      watchdog.waiting();
    } else if (event?.type === "error") {
      transcript.error = event.message;
    } else if (event?.type === "result") {
      transcript.finished = event.status === "success";
      // A warning after the last words means that it stopped the model, though it reports success.
      transcript.error = event.error?.message ?? transcript.error ?? (transcript.finished ? null : event.status);
      transcript.usage = usageOf(event.stats?.input_tokens, event.stats?.cached, event.stats?.output_tokens);
    }
  },
};
