import type { Entry, ReportRecord } from "../../contracts/report.js";
import { bullet, bulletList, joined, paragraphs } from "../markdown.js";

/** The parts of a report that need no model, as Markdown. */
export interface Facts {
  course: string;
  themes: string;
  conclusion: string;
  dissent: string[];
  absences: string[];
  open_points: string[];
}

/** H31: counts and claims cover this range only. */
export function inRange({ entries, after }: ReportRecord): Entry[] {
  return entries.filter(({ id }) => id > after);
}

/** Someone's words as a list item, with where they come from after them. */
export function sourced(words: string, source: string): string {
  const text = paragraphs(words);
  if (source === "") return bullet(text);
  return text.includes("\n") ? bullet(text, `(${source})`) : bullet(`${text} (${source})`);
}

export function subsection(title: string, bullets: string[]): string {
  return bullets.length === 0 ? "" : joined([`### ${title}`, bulletList(bullets)]);
}
