import { z } from "zod";
import { envelope, list, words } from "./fields.js";

const Citation = z.looseObject({ message_id: z.int(), quote: words });

export const Point = z.looseObject({ text: words, cites: z.array(Citation).min(1).max(8) });
export type Point = z.infer<typeof Point>;

export const Prose = z.looseObject({
  ...envelope,
  background: words,
  course: list(Point),
  themes: z.array(z.looseObject({ title: words, points: z.array(Point).min(1) })).min(1),
  conclusions: list(Point),
  open_points: list(Point),
});
export type Prose = z.infer<typeof Prose>;
