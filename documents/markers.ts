/** The marks with which people begin a list item or label a requirement. Every repeat is bounded. */

const HAN_NUMBER = "[一二三四五六七八九十百零]{1,5}";

const LIST_MARKER = new RegExp(
  `^(?:${[
    String.raw`[-*+–](?:\s|$)`,
    "[•◦▪●○■·①-⑳]",
    String.raw`(?:\d{1,4}|#|[a-z]|[ivx]{1,4})[.)]\s`,
    String.raw`\d{1,3}(?:\.\d{1,3}){1,5}(?:\.\s|\s{1,9}(?=[\p{Lu}\p{sc=Han}]))`,
    String.raw`\d{1,3}(?:[、）]|[.．)](?=\s?\p{sc=Han}))`,
    String.raw`[(（](?:\d{1,3}|[a-z]|${HAN_NUMBER})[)）]`,
    `${HAN_NUMBER}[、．]`,
    `第(?:${HAN_NUMBER}|\\d{1,3})[章节条]\\s`,
  ].join("|")})`,
  "u",
);

const OWN_ID =
  /^[*_`[【(]{0,3}([A-Z]{1,8}(?:[-_][A-Z]{1,8}){0,2}[-_]?\d{1,5}(?:[.-]\d{1,4}){0,3}[a-z]?)(?![\w-])(.{0,4})/;
/** Names that are shaped like a requirement's id. */
const NOT_AN_ID = /^(?:UTF|SHA|MD|ISO|RFC|AES|IPV|HTTP|TLS|EC|GB|[QHVPS])[-_]?\d/;

/** The list marker that the text starts with, or the empty string. */
export function listMarker(text: string): string {
  return LIST_MARKER.exec(text)?.[0] ?? "";
}

/** The text after its blockquote, list and task markers. */
export function withoutMarker(text: string): string {
  const line = text.replace(/^[\s>]+/, "");
  return line.slice(listMarker(line).length).replace(/^\s*(?:\[[ xX]\]\s)?/, "");
}

/** The label that the text starts with, such as `FR-3`. One without a hyphen must be set off by punctuation. */
export function ownId(text: string): string | null {
  const [, id, after = ""] = OWN_ID.exec(text) ?? [];
  if (id === undefined || NOT_AN_ID.test(id)) return null;
  return id.includes("-") || /^(?:[*_`\]】):：.、\t]|\s{2}|\s[-–—|]|$)/.test(after) ? id : null;
}

/** The cells of one line of a table. */
export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(row.includes("|") ? /(?<!\\)\|/ : /\t|\s{2,}/)
    .map((cell) => cell.trim());
}
