import fc from "fast-check";
import { expect, it } from "vitest";
import { linkedGroups } from "../../web/map/layout.js";

const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 50 }).map((rows) =>
  rows
    .map((picks, index) => ({
      id: `q${index}`,
      merged_into: null,
      depends_on: index === 0 ? [] : picks.map((pick) => `q${pick % index}`),
    }))
    .reverse(),
);

it("draws each question once, below what it waits for, and runs no line down through another question or its text", () => {
  const property = fc.property(graphs, (questions) => {
    const groups = linkedGroups(questions);
    const drawn = groups.flat().map(({ question }) => question.id);
    expect(drawn.toSorted()).toEqual(questions.map(({ id }) => id).toSorted());
    for (const stations of groups) {
      for (const { question, row, lane, from } of stations) {
        expect(new Set(from.map((parent) => parent.question.id))).toEqual(new Set(question.depends_on));
        for (const parent of from) {
          expect(parent.row < row && parent.lane < lane).toBe(true);
          const passed = stations.slice(parent.row + 1, row);
          expect(passed.filter((between) => between.lane === parent.lane || between.reach < parent.lane)).toEqual([]);
        }
      }
    }
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});
