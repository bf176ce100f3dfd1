import type { CommandSpec } from "./invocation.js";

const operate: CommandSpec[] = [];

const takePart: CommandSpec[] = [
  {
    usage: "validate <file>",
    summary: "read one raw reply as a turn would (- is stdin)",
    flags: { "--type <key>": "the reply type, such as channel_contribution" },
    load: () => import("./commands/validate.js"),
  },
];

/** Every command, under its heading in --help. This file imports nothing at run time. */
export const commandGroups: Record<string, CommandSpec[]> = { "Take part": takePart, Operate: operate };
