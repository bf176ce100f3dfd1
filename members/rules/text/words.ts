import { stemmer } from "stemmer";
import { hasHan, phrases, wordSet } from "./patterns.js";

/** A word that carries meaning. Chinese is taken two characters at a time, which needs no dictionary. */
export interface Word {
  stem: string;
  /** The word before it, where nothing stands between: `audit` for the `log` of "audit log". */
  modifier: string | null;
  /** The preposition that governs it: `for` in "for guests". */
  preposition: string | null;
}

const FUNCTION_WORDS = wordSet(`
  a an the this that these those it its they them their he she his her we us our you your i me my who whom whose which
  what there here is are was were be been being am do does did has have had having get gets got will would shall should
  must may might can cannot could need needs able not no never nor and or but so as than then also too of to in on at by
  for from with into onto per via up out off over any each every all both either one some such more most less same own
  just still again always ever already if when while once after before until unless where whether because since although though however s t don doesn
  won only very about through within please make sure let lets allow allows allowed permitted required possible`);
const IRREGULAR: Record<string, string> = Object.assign(Object.create(null), {
  sent: "send",
  shown: "show",
  written: "write",
  made: "make",
  given: "give",
  taken: "take",
  seen: "see",
  sold: "sell",
  paid: "pay",
  held: "hold",
  kept: "keep",
  chosen: "choose",
  hidden: "hide",
  children: "child",
});
const PREPOSITIONS = wordSet("for on in from to by with via at per of");
const CHINESE_FUNCTION_WORDS = phrases(
  "",
  `必须|应当|应该|需要|可以|能够|允许|支持|不得|不能|不可|不应|禁止|严禁|进行|以及|或者|并且|如果|一个|单个|每个|每位|每名|每条|每笔
   所有|任何|全部|一律|自动|之后|之前|以后|以内|之内|我们|系统|[的了是在和与及或并且将把被对为从向于其该此这那都也就则即均须可不后前内]
   (?<![响对供适相])应(?!用)|需(?!求)|(?<![超小临定实同])时(?![间长区段效限])`,
  "g",
);

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let modifier: string | null = null;
  let preposition: string | null = null;
  const tokens = text.toLowerCase().replace(CHINESE_FUNCTION_WORDS, ",");
  for (const [token] of tokens.matchAll(/[\u4e00-\u9fff]+|[a-z\xe0-\u04ff][a-z\xe0-\u04ff\d_]*|[^\s'’-]/g)) {
    const stems = stemsOf(token);
    if (stems.length === 0) modifier = null;
    if (PREPOSITIONS.has(token)) preposition = token;
    for (const stem of stems) {
      words.push({ stem, modifier, preposition });
      modifier = stem;
      preposition = null;
    }
  }
  return words;
}

function stemsOf(token: string): string[] {
  if (token.length === 1 && hasHan(token)) return [token];
  if (token.length < 2 || FUNCTION_WORDS.has(token)) return [];
  if (token < "\u4e00") return [stemmer(IRREGULAR[token] ?? token)];
  return Array.from({ length: token.length - 1 }, (_, at) => token.slice(at, at + 2));
}

export function stemSet(text: string): Set<string> {
  return new Set(wordsOf(text).map((word) => word.stem));
}

/** What two short statements are compared by: English stems, and single Chinese characters, which survive rewording. */
export function unitsOf(words: Word[]): Set<string> {
  return new Set(words.flatMap(({ stem }) => (hasHan(stem) ? [...stem] : stem)));
}

/** How many words' worth of `one` is in `other`, and how many is not. A Chinese character is half a word. */
export function overlap(one: Set<string>, other: Set<string>): { shared: number; apart: number } {
  const sums = { shared: 0, apart: 0 };
  for (const unit of one) sums[other.has(unit) ? "shared" : "apart"] += unit >= "\u4e00" ? 0.5 : 1;
  return sums;
}

export function sharedCount(one: Set<string>, other: Set<string>): number {
  let count = 0;
  for (const item of one) if (other.has(item)) count++;
  return count;
}

/** From 0 to 1, by pairs of letters, so that a mended typo leaves two sentences alike. */
export function likeness(one: string, other: string): number {
  const [a, b] = [letterPairs(one), letterPairs(other)];
  return a.size + b.size === 0 ? 0 : (2 * sharedCount(a, b)) / (a.size + b.size);
}

function letterPairs(text: string): Set<string> {
  const letters = text.toLowerCase().replace(/[^\p{L}\p{N}?]/gu, "");
  return new Set(Array.from({ length: Math.max(letters.length - 1, 0) }, (_, at) => letters.slice(at, at + 2)));
}

/** Two statements that fill the same slot with different words are about different things: "audit log", "access log". */
export function contrasts(one: Word[], other: Word[]): boolean {
  const [mine, theirs] = [new Set(one.map((word) => word.stem)), new Set(other.map((word) => word.stem))];
  const slots = (words: Word[], against: Set<string>): Set<string> =>
    new Set(
      words.flatMap(({ stem, modifier, preposition }) => {
        if (!against.has(stem))
          return preposition && /^(?:for|on|per|via|from|by)$/.test(preposition) ? [preposition] : [];
        return modifier !== null && !against.has(modifier) ? [stem] : [];
      }),
    );
  return sharedCount(slots(one, theirs), slots(other, mine)) > 0;
}
