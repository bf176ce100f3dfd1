const CODE_SPAN = /((?<!`)`[^`]+`(?!`))/;
const DOUBLY_QUOTED = /(?<!`)``([^`]+)``(?!`)/g;
const LIST_MARKER = /^(?:[-*+]|\d{1,3}[.)]) (?=\S)/;
const INVISIBLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const MARKUP = /[\\`*]|<(?=\S)|~(?=~)|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=!)\[|(?<=\])[(:[]/gu;

/** Someone's words on one line, where they can be nothing but words and code spans. */
export function inline(text: string): string {
  const line = text.replace(/\s+/g, " ").replace(INVISIBLE, "\uFFFD").trim();
  const parts = line.replace(DOUBLY_QUOTED, "`$1`").split(CODE_SPAN);
  return parts
    .map((part, at) => (at % 2 === 1 ? part : escaped(part, at < parts.length - 1)))
    .join("")
    .replace(/^[#>+=|:[~-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    .replace(/ (#+)$/, " \\$1");
}

/** GitHub reads a bare URL up to the next space, and would take an escape or a code span's backtick with it. */
function escaped(text: string, beforeCode: boolean): string {
  const words = text.split(" ").map((word, at, all) => {
    const url = word.search(/:\/\/|www\./i);
    if (url < 0) return word.replace(MARKUP, "\\$&");
    const stop = word.slice(url).search(/[<`\\*[\]]/);
    const end = stop < 0 ? word.length : url + stop;
    const rest = word
      .slice(end)
      .replace(MARKUP, "\\$&")
      .replace(/(?<=:\/)\/|(?<=www)\./gi, "\\$&");
    const gap = rest !== "" || (beforeCode && at === all.length - 1) ? " " : "";
    return word.slice(0, url).replace(MARKUP, "\\$&") + word.slice(url, end) + gap + rest;
  });
  return words.join(" ");
}

/** Someone's words with their lines, paragraphs and simple lists kept, and no other structure. */
export function paragraphs(text: string): string {
  return linesOf(text.trim())
    .map((line) => {
      const marker = LIST_MARKER.exec(line.trim())?.[0] ?? "";
      return marker + inline(line.trim().slice(marker.length));
    })
    .join("\n")
    .replace(/\n{3,}/g, "\n\n");
}

export function codeSpan(text: string): string {
  const flat = text.replace(/[\r\n\t]/g, " ").replace(INVISIBLE, "\uFFFD");
  const mark = fenceFor(flat, 1);
  return mark.length > 1 ? `${mark} ${flat} ${mark}` : `${mark}${flat}${mark}`;
}

/** A fence longer than any run of backticks in the text, which therefore cannot close it. */
export function codeBlock(text: string, info = "text", shortest = 3): string {
  const fence = fenceFor(text, shortest);
  return `${fence}${info}\n${text}\n${fence}`;
}

function fenceFor(text: string, shortest: number): string {
  let length = shortest;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}

export function quoted(markdown: string): string {
  return linesOf(markdown)
    .map((line) => (line === "" ? ">" : `> ${line}`))
    .join("\n");
}

/** One list item of several blocks. Empty blocks are left out. */
export function bullet(...blocks: string[]): string {
  const lines = linesOf(joined(blocks));
  return lines.map((line, at) => (at === 0 ? `- ${line}` : line && `  ${line}`)).join("\n");
}

export function bulletList(bullets: string[]): string {
  return bullets.join(bullets.some((one) => one.includes("\n")) ? "\n\n" : "\n");
}

export function joined(blocks: string[]): string {
  return blocks.filter((block) => block !== "").join("\n\n");
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
