const NOTE =
  "Each at sign above has been given a backslash, which is no part of the text. Leave it out when you quote.";

/** Keeps an agent from reading `@path` as an order to attach that file. An odd run of backslashes stops it. */
export function escapeMentions(prompt: string): string {
  if (!prompt.includes("@")) return prompt;
  const escaped = prompt.replace(/\\[\s\S]|@/g, (found) => (found === "@" ? "\\@" : found));
  return `${escaped}\n\n${NOTE}`;
}

/** A quote that kept our backslash would not be found in its source. Where the source has its own, it stays. */
export function unescapeMentions(reply: string, prompt: string): string {
  if (prompt.includes("\\@")) return reply;
  return reply.replace(/\\+@?/g, (found) => (found.endsWith("@") ? "@" : found));
}
