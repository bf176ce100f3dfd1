function distance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, at) => at);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      next.push(Math.min((row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1, (row[j] ?? 0) + (from[i] === to[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}

/** The known word that is the fewest edits away. It is `close` where it may well be what was meant. */
export function nearest(word: string, known: readonly string[]): { word: string; close: boolean } | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  const [best] = known
    .map((one) => ({ one, edits: distance(typed, one.slice(0, 100).toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  return best && { word: best.one, close: best.edits <= Math.max(1, Math.floor(best.one.length / 3)) };
}
