/** Finds runs of whole words in a text. Both have a space before and after every word. Offsets are -1 for none. */
export interface WordSearch {
  /** The first that starts at `from` or later. */
  next(words: string, from: number): number;
  /** The last that starts before `before`, and not before `floor`. */
  previous(words: string, floor: number, before: number): number;
}

// An index costs about as much as this many scans, so most texts never get one.
const SCANS_BEFORE_INDEX = 64;

/** How many of the ascending `values` are less than `limit`. */
export function countBelow(values: readonly number[], limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The offsets of the space before each word. */
function placesOfWords(text: string): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let at = 0, end = text.indexOf(" ", 1); end > 0; at = end, end = text.indexOf(" ", end + 1)) {
    const word = text.slice(at + 1, end);
    const known = places.get(word);
    if (known) known.push(at);
    else places.set(word, [at]);
  }
  return places;
}

/** Scans at first. Once it has read the text often, it tries only the places of a run's rarest word. */
export function wordSearch(text: string): WordSearch {
  let scanned = 0;
  let index: Map<string, number[]> | undefined;

  function rarest(words: string): { places: number[]; offset: number } | undefined {
    if (scanned <= SCANS_BEFORE_INDEX * text.length) return undefined;
    index ??= placesOfWords(text);
    let best: { places: number[]; offset: number } | undefined;
    for (const [word, [offset = 0]] of placesOfWords(words)) {
      const places = index.get(word) ?? [];
      if (!best || places.length < best.places.length) best = { places, offset };
    }
    return best;
  }

  return {
    next(words: string, from: number): number {
      const rare = rarest(words);
      if (!rare) {
        const found = text.indexOf(words, from);
        scanned += (found < 0 ? text.length : found) - from;
        return found;
      }
      const { places, offset } = rare;
      for (let at = countBelow(places, from + offset); at < places.length; at++) {
        const start = (places[at] ?? 0) - offset;
        if (text.startsWith(words, start)) return start;
      }
      return -1;
    },
    previous(words: string, floor: number, before: number): number {
      const rare = rarest(words);
      if (!rare) {
        const found = text.slice(floor, before + words.length - 1).lastIndexOf(words);
        scanned += before - floor - Math.max(found, 0);
        return found < 0 ? -1 : floor + found;
      }
      const { places, offset } = rare;
      for (let at = countBelow(places, before + offset) - 1; at >= 0; at--) {
        const start = (places[at] ?? 0) - offset;
        if (start < floor) break;
        if (text.startsWith(words, start)) return start;
      }
      return -1;
    },
  };
}
