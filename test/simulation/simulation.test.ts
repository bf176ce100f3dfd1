import { expect, it } from "vitest";
import { reviewEvents } from "../../contracts/events/review.js";
import { games, simulate } from "./games.js";
import { play } from "./play.js";

it.each(Object.keys(games))(
  "%s: random members and a random owner break no invariant",
  { timeout: 300_000 },
  (format) => {
    const seen = simulate(format, format === "review" ? 500 : 100, 1);
    // A run that never got far would prove nothing. Only a successor inherits a synthesis.
    const wanted =
      format === "review" ? Object.keys(reviewEvents).filter((type) => !/inherited|review.reopened/.test(type)) : [];
    expect([...wanted, "channel.discussion.closed"].filter((type) => !seen.has(type))).toEqual([]);
  },
);

it.each([
  ["review", "a challenged fact that a merge makes the owner's", { seed: 1169915790, steps: 11, revised: false }],
  ["debate", "a role that changes voice while its turn is open", { seed: -1598126804, steps: 21, revised: true }],
])("%s: %s, which only a long run comes upon", (format, _, scenario) => {
  expect(() => play(games[format], scenario)).not.toThrow();
});
