import { setFlagsFromString } from "node:v8";

/**
 * For a stack that lasts one command. Optimising the code that only starts it, and PGlite's WebAssembly, takes a core
 * for over a second and is never paid back. The result turns the optimiser on again, for the work on a long brief.
 */
export function spareCompilers(): () => void {
  setFlagsFromString("--liftoff-only --no-opt");
  return () => setFlagsFromString("--opt");
}
