import { LRUCache } from "lru-cache";

const MINUTE_MS = 60_000;

/** A bucket per holder that fills evenly and holds a minute's worth. Gives the seconds to wait, or 0 to go ahead. */
export function rateLimiter(perMinute: number): (holder: string) => number {
  if (perMinute === 0) return () => 0;
  const buckets = new LRUCache<string, { left: number; at: number }>({ max: 10_000 });
  return (holder) => {
    const now = performance.now();
    const before = buckets.get(holder) ?? { left: perMinute, at: now };
    const left = Math.min(perMinute, before.left + ((now - before.at) * perMinute) / MINUTE_MS);
    if (left < 1) return Math.ceil(((1 - left) * 60) / perMinute);
    buckets.set(holder, { left: left - 1, at: now });
    return 0;
  };
}
