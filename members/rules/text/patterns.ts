/**
 * One pattern for both languages, from alternatives separated by `|` or by line breaks.
 * English is matched as whole words in any case; Chinese has no word boundaries.
 */
export function phrases(english: string, chinese = "", flags = ""): RegExp {
  const alternatives = (list: string): string => list.trim().replace(/\s*\n\s*/g, "|");
  const parts = [english && `(?<![\\w-])(?:${alternatives(english)})(?![\\w-])`, alternatives(chinese)];
  return new RegExp(parts.filter(Boolean).join("|"), `i${flags}`);
}

export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

export function hasHan(text: string): boolean {
  return /[\u4e00-\u9fff]/.test(text);
}
