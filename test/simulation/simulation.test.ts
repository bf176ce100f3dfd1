import { expect, it } from "vitest";
import { reviewEvents } from "../../contracts/events/review.js";
import { games, simulate } from "./games.js";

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
