/** An acronym as it stands in prose: not part of an id, a path, a constant or a numbered standard. */
export const ACRONYM = /(?<![\w./#$@-])[A-Z]{2,6}(?=s?(?![\w/]|[-_ ]?\d|-[A-Z]|\.\w))/g;

const DEFINING = [
  /[\p{L}*_"”] ?[(（](?:or |the |简称|以下简称|下称)?[ *"“]{0,3}([A-Z]{2,6})s?[*"”]{0,2}[)）,，]/gu,
  /\b([A-Z]{2,6})s?[*"”]{0,2} ?(?:[(（](?!see\b|见)\p{L}{2}|,? (?:stands for|means|is short for|refers to|short for)\b|(?:is|are) (?:an?|the|our) |, (?:the|our|an?) |，?(?:是指|指的?是?|即|表示|是(?!否)))/gu,
  /^[-*+|>\d. \t]{0,9}[*`]{0,2}([A-Z]{2,6})[*`]{0,2} ?(?:[:：=|–—]|- | {2})[* ]{0,9}\p{L}/gmu,
  /(?:\b(?:called|known as|abbreviated(?: as| to)?|, or)|简称为?|称为) ?["“]?([A-Z]{2,6})\b/gu,
];

/** For each acronym that the text explains, the line that does so. */
export function definitionsIn(text: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const pattern of DEFINING) {
    for (const { 1: acronym = "", index } of text.matchAll(pattern)) {
      if (found.has(acronym)) continue;
      const before =
        text
          .slice(Math.max(index - 160, 0), index + 1)
          .split(/\n|[.。] /)
          .at(-1) ?? "";
      const after = text.slice(index + 1, index + 240).split(/\n|(?<=\.) |(?<=。)/)[0] ?? "";
      // Whole words only, or the line would not be found again as a quote.
      found.set(
        acronym,
        (
          (before.length > 160 ? before.replace(/^\w+/, "") : before) +
          (after.length > 238 ? after.replace(/\w+$/, "") : after)
        ).trim(),
      );
    }
  }
  return found;
}

/** The initials of the text's words, with a gap at each punctuation mark: "availability zone" explains AZ. */
export function initialsOf(text: string): string {
  return (text.match(/[A-Za-z]+|[.,;:!?|\u4e00-\u9fff]+/g) ?? [])
    .filter((word) => !/^(?:of|and|for)$/.test(word))
    .map((word) =>
      /^[A-Za-z][a-z]{2}/.test(word) && !/^(?:the|that|this|with|are|has|can|must|shall|will|not|from)$/i.test(word)
        ? word.charAt(0)
        : " ",
    )
    .join("")
    .toUpperCase();
}
