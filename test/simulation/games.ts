import fc from "fast-check";
import { debateGame } from "./debate-game.js";
import { play } from "./play.js";
import { reviewGame } from "./review-game.js";
import { hostedGame, moderatedGame } from "./talk-games.js";

export const games = { review: reviewGame, debate: debateGame, hosted: hostedGame, moderated: moderatedGame };

const scenarios = fc.record({
  seed: fc.noShrink(fc.noBias(fc.integer())),
  steps: fc.noBias(fc.integer({ min: 0, max: 40 })),
  revised: fc.noBias(fc.nat(4)).map((roll) => roll === 4),
});

/** Throws the first violation, shrunk to the fewest steps. Gives how often each event occurred. */
export function simulate(format, discussions, seed) {
  const seen = new Map();
  const property = fc.property(scenarios, (scenario) => play(games[format], scenario, seen));
  fc.assert(property, { numRuns: discussions, seed, includeErrorInReport: true });
  return seen;
}
