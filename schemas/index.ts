import { readFileSync } from "node:fs";

/** The text of a committed schema, such as `replies/channel_synthesis.canonical.json`. `npm run schemas` writes them. */
export function committedSchema(name: string): string {
  return readFileSync(new URL(name, import.meta.url), "utf8");
}
