const CONTROLS = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const JSON_CONTROLS = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/**
 * Text that can do nothing but be read: no terminal escape, no reordering, and no command to a CI runner,
 * which looks for `::name::` at the start of a line and for `##[name]` or `##vso[name]` anywhere.
 */
export function plain(text: string): string {
  return text
    .replace(/\r\n/g, "\n")
    .replace(CONTROLS, "\uFFFD")
    .replace(/^([^\S\n]*):(?=:)/gm, "$1: ")
    .replace(/##(?=(vso)?\[)/gi, "## ");
}

export function oneLine(text: string): string {
  return plain(text.replace(/\s+/g, " ").trim());
}

/** The same value to any JSON reader, and as harmless as `plain` to a terminal or a runner. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2)
    .replace(JSON_CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace(/##(?=(vso)?\[)/gi, "#\\u0023");
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof STYLES;

/** Styles are data until the last moment, so that everything else in a line can be sanitised. */
export type Span = string | { style: Style; text: string };
export type Line = Span | Span[];

export function styled(style: Style, text: string): Span {
  return { style, text };
}

export interface Output {
  json: boolean;
  /** The command's result, once: `document` with --json, else the lines. */
  result(document: unknown, lines: Line[]): void;
  /** A file's content as the result: exact bytes into a pipe or a file, sanitised on a terminal. */
  document(document: unknown, text: string): void;
  /** Lines for a person before the result: stdout, or stderr with --json. */
  say(...lines: Line[]): void;
  /** Progress and warnings, on stderr. */
  note(...lines: Line[]): void;
}

export function usesColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY === true && TERM !== "dumb";
}

export function rendered(line: Line, colour: boolean): string {
  const spans = Array.isArray(line) ? line : [line];
  if (!colour) return plain(spans.map((span) => (typeof span === "string" ? span : span.text)).join(""));
  return spans
    .map((span) => (typeof span === "string" ? plain(span) : `\x1b[${STYLES[span.style]}m${plain(span.text)}\x1b[0m`))
    .join("");
}

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const colour = usesColour(stream);
  stream.write(lines.map((line) => `${rendered(line, colour)}\n`).join(""));
}

export function createOutput(json: boolean): Output {
  const { stdout, stderr } = process;
  return {
    json,
    result(document, lines): void {
      if (json) stdout.write(`${jsonText(document)}\n`);
      else write(stdout, lines);
    },
    document(document, text): void {
      stdout.write(json ? `${jsonText(document)}\n` : stdout.isTTY ? plain(text) : text);
    },
    say: (...lines): void => write(json ? stderr : stdout, lines),
    note: (...lines): void => write(stderr, lines),
  };
}
