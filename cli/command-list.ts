import { discussCommands } from "./discuss-commands.js";
import type { CommandSpec } from "./invocation.js";
import { ownerCommands, readCommands, reviewCommands } from "./review-commands.js";
import { serverCommands, turnCommands } from "./server-commands.js";

const operate: CommandSpec[] = [...serverCommands];

const takePart: CommandSpec[] = [
  ...turnCommands,
  {
    usage: "validate <file>",
    summary: "read one raw reply as a turn would (- is stdin)",
    flags: { "--type <key>": "the reply type, such as channel_contribution" },
    load: () => import("./commands/validate.js"),
  },
];

/** Every command, under its heading in --help. This file imports only other lists at run time. */
export const commandGroups: Record<string, CommandSpec[]> = {
  Review: reviewCommands,
  Discuss: discussCommands,
  Read: readCommands,
  Decide: ownerCommands,
  "Take part": takePart,
  Operate: operate,
};
