import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { Refusal } from "../../contracts/refusal.js";
import { decodeText, normaliseText } from "../../documents/decode.js";

const english = [
  "Plain text.\n",
  "It’s “done” – for €5.\n",
  "answer: café\n",
  "Größe: 5 × 3 m², ±2°\n",
  "AÇÃO não é válida\n",
  "£5\n",
  "A\u00a0B…\n",
  "à été ça\n",
  "¿Qué?\n",
  "don’t\n",
];
const chinese = [
  "# 订单导出\n\n文件保留 7 天。\n",
  "answer: 是\n",
  "answer: 保留七天\n",
  "导出文件不得包含完整的手机号",
  "answer: 张伟\n",
  "用API导出CSV\n",
  "answer: 同意\n",
  "answer: 三年\n",
];
const unicode = ["utf8", "utf16-le", "utf16-be", "utf32-le", "utf32-be"];
const cases = [
  ...[...english, ...chinese, "Ship it 🚀\n", "Файл хранится 7 дней.\n"].flatMap((text) =>
    unicode.map((encoding) => [encoding, text]),
  ),
  ...english.map((text) => ["windows-1252", text]),
  ...[...chinese, ...english, "Ship it 🚀 好\n"].map((text) => ["gb18030", text]),
  ["big5", "匯出的檔案必須在七天後刪除，使用者可以下載。\n"],
  ["shift_jis", "ファイルは七日後に削除されます。\n"],
  ["euc-kr", "사용자는 파일을 내려받을 수 있어야 합니다.\n"],
  ["windows-1251", "Файл хранится семь дней.\n"],
];

describe("decodeText", () => {
  it.each(cases)("V1: reads %s %j with any line end, with or without a byte-order mark", (encoding, text) => {
    for (const end of ["\n", "\r\n", "\r"]) {
      for (const addBOM of [false, true]) {
        expect(decodeText(iconv.encode(text.replaceAll("\n", end), encoding, { addBOM }), "brief.md")).toBe(text);
      }
    }
  });

  it("reads an empty file as no text", () => {
    expect(decodeText(new Uint8Array(), "brief.md")).toBe("");
  });

  it.each([
    ["%PDF-1.7\n", /brief\.md is a PDF.*pdftotext/],
    ["PK\x03\x04\x14\0", /Word document.*Markdown or plain text/],
    ["\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", /Office document/],
    ["{\\rtf1\\ansi hello}", /RTF/],
    ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", /binary/],
    ["The file is kept\0 for seven days.\n", /binary/],
    ["\xff\xfeh\0i", /UTF-16LE but is cut off/],
    ["caf\xc3\xa9 \xc3\xa9t\xc3\xa9\nna\xefve\n", /brief\.md:2: the file is UTF-8/],
  ])("refuses %j and says what to do", (bytes, message) => {
    expect(() => decodeText(Buffer.from(bytes, "latin1"), "brief.md")).toThrow(message);
  });

  it("refuses noise", () => {
    const noise = fc.array(fc.noBias(fc.nat(255)), { minLength: 200, maxLength: 600 });
    fc.assert(
      fc.property(noise, (bytes) => void expect(() => decodeText(Uint8Array.from(bytes), "x")).toThrow(Refusal)),
      { seed: 1, numRuns: 60 },
    );
  });

  it("gives storable text or a refusal for any bytes", () => {
    const property = fc.property(fc.uint8Array({ maxLength: 24 }), (bytes) => {
      try {
        const text = decodeText(bytes, "x");
        return text.isWellFormed() && !/[\0\r]/.test(text);
      } catch (error) {
        return error instanceof Refusal;
      }
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });
});

it("V1: normaliseText drops the byte-order mark, unifies line ends and mends lone surrogates", () => {
  expect(normaliseText("\uFEFFa\r\nb\rc\ud83d")).toBe("a\nb\nc\uFFFD");
});
