/** How many items are remembered under one key. It bounds the work for each look-up, which keeps pairwise checks linear. */
const PER_KEY = 12;
const MOST_NEIGHBOURS = 24;

export interface Neighbours<T> {
  add(item: T, keys: Iterable<string>): void;
  /** The items that share a key, those that share the most first. */
  near(keys: Iterable<string>): T[];
}

export function neighbours<T>(): Neighbours<T> {
  const byKey = new Map<string, T[]>();
  return {
    add(item, keys) {
      for (const key of keys) {
        const items = byKey.get(key) ?? [];
        byKey.set(key, items);
        // The oldest half stays, since a brief tends to state a rule early and contradict it late.
        if (items.push(item) > PER_KEY) items.splice(PER_KEY / 2, 1);
      }
    },
    near(keys) {
      const hits = new Map<T, number>();
      for (const key of keys) for (const item of byKey.get(key) ?? []) hits.set(item, (hits.get(item) ?? 0) + 1);
      return [...hits]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MOST_NEIGHBOURS)
        .map(([item]) => item);
    },
  };
}
