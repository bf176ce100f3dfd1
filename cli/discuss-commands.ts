import type { CommandSpec } from "./invocation.js";
import { panelFlags, waitFlags } from "./review-commands.js";

export const discussCommands: CommandSpec[] = [
  {
    usage: "discuss <topic...>",
    summary: "discuss a topic (- is stdin), as a chat on a terminal; given an ID and no format, go on with that one",
    runsDiscussion: true,
    flags: {
      "--format <name>": "hosted, moderated or debate",
      ...panelFlags,
      "--context <glob>": "files that the members may read; repeat it for more",
      "--channel <name>": "where the discussion lives (default: made from the format and the topic)",
      "--set <key=value>": "a setting of the format, such as max_rounds=2; repeat it for more",
      "--max-tokens <n>": "stall before spending more than this",
      ...waitFlags,
      "--unattended": "with no owner: every question to the owner takes its default",
    },
    load: () => import("./commands/discuss.js"),
  },
];
