/** A ratio, with the two figures that it is made of. */
export interface Ratio {
  over: number;
  under: number;
  unit: string;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median milliseconds of each. They take turns, and take turns to go first, so that drift hits all alike. */
export async function sideBySide(works: (() => Promise<unknown>)[], rounds: number, warmUp: number): Promise<number[]> {
  const runs = works.map((work) => ({ work, times: [] as number[] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { work, times } of round % 2 === 0 ? runs : runs.toReversed()) {
      const time = await timed(work);
      if (round >= 0) times.push(time);
    }
  }
  return runs.map(({ times }) => median(times));
}

export async function ratioOf(
  over: () => Promise<unknown>,
  under: () => Promise<unknown>,
  rounds: number,
  warmUp: number,
): Promise<Ratio> {
  const [first = 0, second = 0] = await sideBySide([over, under], rounds, warmUp);
  return { over: first, under: second, unit: "ms" };
}

export function atOnce<T>(count: number, work: () => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, work));
}
