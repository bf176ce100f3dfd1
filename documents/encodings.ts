export type Encoding =
  | "utf-8"
  | "utf-16le"
  | "utf-16be"
  | "utf-32le"
  | "utf-32be"
  | "gb18030"
  | "big5"
  | "shift_jis"
  | "euc-kr"
  | "windows-1252"
  | "windows-1251";

/** Bytes 0x80 to 0x9F. Some Node releases decode Windows-1252 as Latin-1, which loses exactly these. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Null where the bytes are not valid in that encoding. */
export function decodeAs(bytes: Uint8Array, encoding: Encoding): string | null {
  if (encoding === "utf-32le" || encoding === "utf-32be") return decodeUtf32(bytes, encoding === "utf-32le");
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (encoding !== "windows-1252") return text;
    return text.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
  } catch {
    return null;
  }
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string | null {
  if (bytes.length % 4 !== 0) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    const point = view.getUint32(at, littleEndian);
    if (point > 0x10ffff) return null;
    text += String.fromCodePoint(point);
  }
  return text;
}

/** Wrong readings of real text, and any reading of noise, score below this. */
const LEAST_PLAUSIBLE = 0.4;
/** A few bytes can read well in several encodings, and then these give way. */
const RARER: Encoding[] = ["big5", "shift_jis", "euc-kr", "windows-1251"];
const SAMPLE_CHARS = 20_000;

/** The reading that looks most like writing; the earlier encoding wins a tie. Null if none does. */
export function likeliest(bytes: Uint8Array, encodings: Encoding[]): string | null {
  let best: string | null = null;
  let bestScore = LEAST_PLAUSIBLE;
  for (const encoding of encodings) {
    const text = decodeAs(bytes, encoding);
    if (text === null || text.includes("\0")) continue;
    const score = plausibility(text, encoding.startsWith("utf")) * (RARER.includes(encoding) ? 0.85 : 1);
    if (score > bestScore) [best, bestScore] = [text, score];
  }
  return best;
}

/** ASCII reads the same in every legacy encoding, so it is evidence only for the wide ones. */
function plausibility(text: string, wide: boolean): number {
  let sum = 0;
  let count = 0;
  for (let at = 0; at < text.length && count < SAMPLE_CHARS; at++) {
    const char = text.charAt(at);
    if (/[ -~\t-\r]/.test(char)) {
      if (!wide) continue;
      sum += 1;
    } else sum += weight(char, text.charAt(at - 1), text.charAt(at + 1));
    count++;
  }
  return count === 0 ? 0 : sum / count;
}

const MOST_FREQUENT = new Set(
  "的一是不了在有人这中大为上个以要时用们到作出可对能会后成户数需求必须每天内最多支持文件功单务月年按否" +
    "這為個時們對會後戶數須內單務이다는의에을를하고가지한로기사서은니합용자",
);

function weight(char: string, before: string, after: string): number {
  const beside = before + after;
  const inLatinWord = /[A-Za-z]/.test(beside);
  if (/[‘’“”–—…€]/.test(char)) return /[\xa1-\xff]/.test(beside) && !inLatinWord ? 0.45 : 0.9;
  if (/[À-ÖØ-öø-ɏ]/.test(char)) return inLatinWord ? 0.8 : /[\x80-\uffff]/.test(beside) ? 0.1 : 0.7;
  if (/[\xa0-\xbf×÷•™„‚‹›‰†]/.test(char)) return /[\xa1-\xff]/.test(beside) ? 0.25 : 0.7;
  if (/[а-яё]/.test(char)) return inLatinWord ? 0 : /[А-яё]/.test(beside) ? 0.85 : 0.5;
  if (/[А-ЯЁ]/.test(char)) return inLatinWord || /[а-яё]/.test(before) ? 0 : 0.45;
  if (/[\u0370-\u03ff\u05d0-\u06ff\u0900-\u097f\u0e01-\u0e5b\ud83c-\ud83e\udc00-\udfff]/.test(char)) return 0.45;
  if (/[\u3000-\u30ff\uff01-\uff5e]/.test(char)) return 1;
  if (MOST_FREQUENT.has(char)) return 1;
  if (!everydayCharacters().has(char)) return 0;
  // An accented letter and the ASCII letter after it often spell one ideograph.
  return inLatinWord && !/[\u3000-\uffff]/.test(beside) ? 0.3 : 0.6;
}

let everyday: Set<string> | undefined;

/** Each national standard lists its everyday characters first, so its decoder yields them. */
function everydayCharacters(): Set<string> {
  everyday ??= new Set(
    block("gb18030", 0xb0, 0xd7, 0xa1) +
      block("big5", 0xa4, 0xc5, 0x40) +
      block("shift_jis", 0x89, 0x97, 0x40) +
      block("euc-kr", 0xb0, 0xc8, 0xa1),
  );
  return everyday;
}

function block(encoding: Encoding, firstLead: number, lastLead: number, firstTrail: number): string {
  const bytes: number[] = [];
  for (let lead = firstLead; lead <= lastLead; lead++) {
    for (let trail = firstTrail; trail <= 0xfe; trail++) bytes.push(lead, trail, 0x20);
  }
  return new TextDecoder(encoding).decode(Uint8Array.from(bytes)).replace(/[^\u4e00-\ud7a3]/g, "");
}
