import { Refusal } from "../contracts/refusal.js";

/** Nothing says how wide the editor showed a tab, so each usual width is tried. The first one's fault is the one told. */
export function atSomeTabWidth<T>(text: string, read: (tabWidth: number) => T): T {
  let fault: unknown;
  for (const tabWidth of /^ *\t/m.test(text) ? [4, 2, 8] : [4]) {
    try {
      return read(tabWidth);
    } catch (error) {
      fault ??= error;
    }
  }
  throw fault;
}

export function refuseFence(text: string, name: string): void {
  if (!text.startsWith("```")) return;
  throw new Refusal(
    "invalid_input",
    `${name}:1: a Markdown code fence was pasted with the text. Delete both \`\`\` lines.`,
  );
}
