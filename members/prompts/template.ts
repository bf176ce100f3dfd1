import { readFileSync } from "node:fs";
import { codeBlock } from "../../documents/markdown.js";

const templates = new Map<string, string>();

/** A Markdown file of this folder, named without its extension. Line ends are Git's to change, and ours to ignore. */
export function template(name: string): string {
  const text =
    templates.get(name) ??
    readFileSync(new URL(`./${name}.md`, import.meta.url), "utf8")
      .replaceAll("\r\n", "\n")
      .trim();
  templates.set(name, text);
  return text;
}

/** Fills each `{{slot}}` in one pass, so that what is filled in is never read as a template. An empty slot takes its paragraph with it. */
export function fill(name: string, slots: Record<string, string | number> = {}): string {
  return template(name).replace(/\{\{(\w+)\}\}(\n\n)?/g, (_, slot: string, gap = "") => {
    const value = slots[slot];
    if (value === undefined) throw new Error(`The prompt ${name} has a slot ${slot} that nothing fills.`);
    return value === "" ? "" : `${value}${gap}`;
  });
}

/** Untrusted text in a fence that it cannot close, or nothing where there is no text. The label must be our own words. */
export function data(label: string, text: string): string {
  return text === "" ? "" : codeBlock(text, `data: ${label}`, 4);
}

/** Keeps one field from passing for the next row of its list. */
export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]{2,}|[^\S ]|\u0085/g, " ").trim();
}
