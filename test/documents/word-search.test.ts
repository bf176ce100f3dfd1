import fc from "fast-check";
import { expect, it } from "vitest";
import { wordSearch } from "../../documents/word-search.js";

const words = (minLength: number, maxLength: number) =>
  fc
    .array(fc.constantFrom("a", "b", "ab", "1", "退", "."), { minLength, maxLength, size: "max" })
    .map((list) => ` ${list.join(" ")} `);

it("finds the same places by scanning and, after many misses, by its index", () => {
  fc.assert(
    fc.property(words(1, 60), words(1, 3), fc.nat(), fc.nat(), (text, run, one, other) => {
      const [floor, from] = [one % text.length, other % (text.length + 1)].toSorted((a, b) => a - b);
      const starts = [...text].map((_, at) => at).filter((at) => text.startsWith(run, at));
      const expected = [starts.find((at) => at >= from) ?? -1, starts.findLast((at) => at >= floor && at < from) ?? -1];
      const search = wordSearch(text);
      expect([search.next(run, from), search.previous(run, floor, from)]).toEqual(expected);
      for (let misses = 0; misses < 100; misses++) search.next(" absent ", 0);
      expect([search.next(run, from), search.previous(run, floor, from)]).toEqual(expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
