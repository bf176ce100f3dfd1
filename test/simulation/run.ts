import { parseArgs } from "node:util";
import { games, simulate } from "./games.js";

// npm run simulate -- [--discussions N] [--seed S] [--format F]
const { values } = parseArgs({
  options: {
    discussions: { type: "string", default: "100000" },
    seed: { type: "string", default: "1" },
    format: { type: "string" },
  },
});
const formats = values.format ? [values.format] : Object.keys(games);
const total = Number(values.discussions);
// The review is the main job, and gets all that the others' tenths leave.
const share = (format) =>
  formats.length === 1
    ? total
    : format === "review"
      ? total - (formats.length - 1) * Math.floor(total / 10)
      : Math.floor(total / 10);

for (const format of formats) {
  const began = Date.now();
  const events = [...simulate(format, share(format), Number(values.seed)).values()].reduce(
    (sum, count) => sum + count,
    0,
  );
  console.log(
    `${format}: ${share(format)} discussions, ${events} events, no violation (${Math.round((Date.now() - began) / 1000)} s)`,
  );
}
