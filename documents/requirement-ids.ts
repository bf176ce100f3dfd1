import { touching } from "../contracts/lines.js";
import { type Anchor, BRIEF, type Requirement } from "../contracts/sources.js";

/** `R1, R2, R3, R7` as `R1-R3, R7`. */
export function asRanges(ids: string[]): string {
  const numbers = [...new Set(ids.map((id) => Number(id.slice(1))))].toSorted((a, b) => a - b);
  const runs: { first: number; last: number }[] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.last === number - 1) run.last = number;
    else runs.push({ first: number, last: number });
  }
  return runs.map(({ first, last }) => (first === last ? `R${first}` : `R${first}-R${last}`)).join(", ");
}

/** The requirements that anchors in the brief touch, as ranges. */
export function anchoredIn(requirements: Requirement[], anchors: Anchor[]): string {
  const inBrief = anchors.filter((anchor) => anchor.source === BRIEF);
  const touched = inBrief.flatMap((anchor) => touching(requirements, anchor));
  return asRanges(touched.map(({ id }) => id));
}

/** Node 20 has no `Map.groupBy`. Groups come in the order of their first items. */
export function grouped<T>(items: T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group === undefined) groups.set(keyOf(item), [item]);
    else group.push(item);
  }
  return groups;
}
