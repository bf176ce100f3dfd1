import { Refusal } from "../contracts/refusal.js";
import { decodeAs, type Encoding, likeliest } from "./encodings.js";

const BYTE_ORDER_MARKS: [string, Encoding][] = [
  ["\xef\xbb\xbf", "utf-8"],
  ["\xff\xfe\0\0", "utf-32le"],
  ["\0\0\xfe\xff", "utf-32be"],
  ["\xff\xfe", "utf-16le"],
  ["\xfe\xff", "utf-16be"],
  ["\x84\x31\x95\x33", "gb18030"],
];

const SAVE_AS_TEXT = "Save it as Markdown or plain text";
const OTHER_FORMATS: [string, string][] = [
  ["%PDF-", "a PDF. Export its text (pdftotext does that), or use the document that it was made from"],
  ["PK\x03\x04", `a Word document or another zip archive. ${SAVE_AS_TEXT} (pandoc does that)`],
  ["\xd0\xcf\x11\xe0", `a Word or other Office document. ${SAVE_AS_TEXT}`],
  ["{\\rtf", `a rich text (RTF) document. ${SAVE_AS_TEXT}`],
];

const WIDE: Encoding[] = ["utf-32le", "utf-32be", "utf-16le", "utf-16be"];
const LEGACY: Encoding[] = ["windows-1252", "gb18030", "big5", "shift_jis", "euc-kr", "windows-1251"];

/** The form in which text is stored and hashed, so that the way a file was saved makes no new revision (V1). */
export function normaliseText(text: string): string {
  return text
    .replace(/^\uFEFF+/, "")
    .replace(/\r\n?/g, "\n")
    .toWellFormed();
}

/** Reads a file that a person saved, in whatever encoding their editor chose. `name` is for the refusal. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const format = OTHER_FORMATS.find(([magic]) => head.startsWith(magic));
  if (format) throw new Refusal("invalid_input", `${name} is ${format[1]}.`);

  const declared = BYTE_ORDER_MARKS.find(([mark]) => head.startsWith(mark))?.[1];
  const text = declared ? decodeAs(bytes, declared) : undeclared(bytes, name);
  if (text === null && declared) {
    throw new Refusal(
      "invalid_input",
      `${name} starts as ${declared.toUpperCase()} but is cut off or damaged. Open it and save it again as UTF-8.`,
    );
  }
  if (text === null || text.includes("\0")) {
    throw new Refusal(
      "invalid_input",
      `${name} is binary, or text in an encoding that cannot be recognised. ${SAVE_AS_TEXT}, in UTF-8.`,
    );
  }
  return normaliseText(text);
}

function undeclared(bytes: Uint8Array, name: string): string | null {
  if (looksBinary(bytes)) return likeliest(bytes, WIDE);
  const text = decodeAs(bytes, "utf-8");
  if (text !== null) return text;
  refuseDamagedUtf8(bytes, name);
  // Chinese on a single line of UTF-16 has no zero byte.
  return likeliest(bytes, [...LEGACY, "utf-16le", "utf-16be"]);
}

/** A pasted terminal escape or a form feed does not make a file binary. */
function looksBinary(bytes: Uint8Array): boolean {
  let controls = 0;
  for (const byte of bytes) {
    if (byte === 0) return true;
    if (byte < 9 || (byte > 13 && byte < 26)) controls++;
  }
  return controls > 1 && controls > bytes.length / 50;
}

/** Reading such a file in a legacy encoding would garble every character that was right. */
function refuseDamagedUtf8(bytes: Uint8Array, name: string): void {
  const text = new TextDecoder().decode(bytes);
  let good = 0;
  let bad = 0;
  for (const char of text) {
    if (char === "\uFFFD") bad++;
    else if (char > "\x7f") good++;
  }
  if (good < 2 * bad) return;
  const line = text.slice(0, text.indexOf("\uFFFD")).split("\n").length;
  throw new Refusal(
    "invalid_input",
    `${name}:${line}: the file is UTF-8, but this line is cut off or in another encoding. Retype it and save as UTF-8.`,
  );
}
