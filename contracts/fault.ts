import { z } from "zod";

/** One thing wrong with an input. `path` reads like `questions[0].priority`, and is empty for the whole. */
export const Fault = z.object({ path: z.string(), message: z.string() });
export type Fault = z.infer<typeof Fault>;
