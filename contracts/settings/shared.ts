import { z } from "zod";

export const Minutes = z.number().positive().max(525_600);

/** Settings that every format but `review` has. */
export const sharedSettings = {
  owner_minutes: Minutes.nullable()
    .default(null)
    .describe("How long a question to the owner waits before its default applies. Null waits for ever"),
};
