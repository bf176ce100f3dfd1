import type { Lines } from "./sources.js";

/** Those of `passages`, which stand in reading order, that share a line with `lines`. */
export function touching<T extends Lines>(passages: T[], { start_line, end_line }: Lines): T[] {
  let [from, high] = [0, passages.length];
  while (from < high) {
    const middle = (from + high) >>> 1;
    if ((passages[middle]?.end_line ?? 0) < start_line) from = middle + 1;
    else high = middle;
  }
  let to = from;
  while ((passages[to]?.start_line ?? Number.POSITIVE_INFINITY) <= end_line) to++;
  return passages.slice(from, to);
}
