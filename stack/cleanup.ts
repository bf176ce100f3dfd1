export interface Cleanup {
  add(step: () => unknown): void;
  /** Runs every step once, the last added first, even if some fail. */
  run(): Promise<void>;
}

export function cleanup(): Cleanup {
  const steps: (() => unknown)[] = [];
  let running: Promise<void> | undefined;

  async function runSteps(): Promise<void> {
    const failures: unknown[] = [];
    for (let step = steps.pop(); step; step = steps.pop()) {
      await Promise.resolve()
        .then(step)
        .catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  return {
    add: (step: () => unknown) => void steps.push(step),
    run(): Promise<void> {
      running ??= runSteps();
      return running;
    },
  };
}

/** Starts something in steps. If one fails, those before it are undone. */
export async function undoneOnFailure<T>(start: (undo: Cleanup) => Promise<T>): Promise<T> {
  const undo = cleanup();
  try {
    return await start(undo);
  } catch (error) {
    await undo.run().catch(() => {});
    throw error;
  }
}
