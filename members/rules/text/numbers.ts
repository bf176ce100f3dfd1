const ONES =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const HAN_DIGITS = "零一二三四五六七八九";
const SCALES: Record<string, number> = {
  十: 10,
  百: 100,
  千: 1000,
  万: 1e4,
  亿: 1e8,
  hundred: 100,
  thousand: 1000,
  k: 1000,
  million: 1e6,
};

/** A pattern for a number in digits, English words or Chinese numerals. */
export const NUMBER = [
  String.raw`(?<![\w.#/:])(?<![A-Za-z]-)(?<!\d-\d{1,4}-)\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6})?(?![\d:]|\.\d)(?: ?[百千万亿]{1,2}|k\b| (?:thousand|million)\b)?`,
  String.raw`\b(?:(?:${TENS.join("|")})(?:[- ](?:${ONES.slice(1, 10).join("|")}))?|${ONES.join("|")})(?: (?:hundred|thousand|million))?\b`,
  String.raw`(?<=\b(?:for|after|within|than|of|to) )(?:half an|an?)(?= (?:minute|hour|day|week|month|year)\b)|半(?=个?[小月年])`,
  "(?<![第统唯同任每上下另之这那周期])[一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]{0,11}",
].join("|");

/** The value of a match of `NUMBER`. */
export function numberValue(text: string): number {
  if (/^(?:half|半)/i.test(text)) return 0.5;
  let total = 0;
  let group = 0;
  let digits = 0;
  for (const token of text
    .toLowerCase()
    .replaceAll(",", "")
    .match(/[\d.]+|[a-z]+|[^\s-]/g) ?? []) {
    const scale = SCALES[token];
    if (scale === undefined) {
      digits += digitValue(token);
      continue;
    }
    if (scale >= 1e4) [total, group] = [total + (group + digits || 1) * scale, 0];
    else group += (digits || 1) * scale;
    digits = 0;
  }
  return total + group + digits;
}

function digitValue(token: string): number {
  if (/^\d/.test(token)) return Number(token);
  if (token === "a" || token === "an") return 1;
  if (TENS.includes(token)) return 20 + 10 * TENS.indexOf(token);
  return token === "两" ? 2 : Math.max(ONES.indexOf(token), HAN_DIGITS.indexOf(token), 0);
}
