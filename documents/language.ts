const COMMON_WORDS: Record<string, RegExp> = {
  en: /\b(?:the|and|of|to|is|must|with|for)\b/gi,
  de: /\b(?:der|die|das|und|nicht|muss|wird|mit)\b/gi,
  fr: /\b(?:le|les|des|est|doit|une|dans|pour)\b/gi,
  es: /\b(?:el|los|las|debe|del|una|por|y)\b/gi,
  pt: /\b(?:não|uma|são|deve|dos|pelo|ao|em)\b/gi,
};

/** The language that most of the prose is in; English where nothing says otherwise. */
export function languageOf(prose: string): string {
  const sample = prose.slice(0, 100_000);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const latinWords = count(/[A-Za-z]{2,}/g);
  const han = count(/\p{sc=Han}/gu);
  const kana = count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  // Technical Chinese is full of English names, and English is seldom full of Chinese.
  if (han + kana > latinWords) return kana > han / 5 ? "ja" : "zh";
  if (count(/\p{sc=Hangul}/gu) > latinWords) return "ko";
  if (count(/\p{sc=Cyrillic}{2,}/gu) > latinWords) return /[ієї]/.test(sample) ? "uk" : "ru";

  let best = { language: "en", hits: 2 };
  for (const [language, words] of Object.entries(COMMON_WORDS)) {
    const hits = count(words);
    if (hits > best.hits) best = { language, hits };
  }
  return best.language;
}
