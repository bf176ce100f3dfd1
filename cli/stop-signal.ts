const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Aborts at the first Ctrl-C or SIGTERM. A second one ends the process at once, as it usually would. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  function stop(): void {
    for (const name of SIGNALS) process.off(name, stop);
    stopping.abort();
  }
  for (const name of SIGNALS) process.on(name, stop);
  return stopping.signal;
}

export function stopped(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
