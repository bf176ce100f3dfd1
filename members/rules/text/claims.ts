import { type Aspect, aspectOf, NOT_THE_SUBJECT } from "./aspects.js";
import { phrases } from "./patterns.js";
import { type Quantity, quantitiesOf, sameValue } from "./quantities.js";
import { stretchAround } from "./sentences.js";
import { contrasts, overlap, unitsOf, type Word, wordsOf } from "./words.js";

/** A quantity together with what it is a quantity of. */
export interface Claim {
  quantity: Quantity;
  aspect: Aspect | null;
  /** The "hour" of "10 an hour"; a percentile counts too. */
  per: string;
  /** The plans, roles, platforms and the like that it is limited to. */
  cases: string;
  /** Those that its whole sentence names, where it is the only quantity there. */
  wideCases: string;
  /** The words of its own clause, and of its table row's label. */
  words: Word[];
  units: Set<string>;
  /** The word before the figure. */
  frame: string;
  /** The words of the whole sentence. */
  setting: Set<string>;
}

const CASES = phrases(
  `free(?! (?:shipping|delivery|trial))|paid|pro|premium|basic|standard|enterprise|business(?! days?)|gold|silver|vip|guests?|anonymous|admin\\w*|mobile|desktop|ios|android
   staging|sandbox|pilot|beta|domestic|international|express|week(?:day|end)s?|peak|default|soft|hard|warn\\w*|alert\\w*
   critical|urgent|first|second(?= \\w)|initial\\w*|(?:phase|tier|level|version|severity|priority) \\d|extend\\w*|extra|additional|average|median|remind\\w*`,
  "免费|付费|普通|高级|专业版|企业版?|会员|游客|管理员|移动端|桌面端|测试环境|灰度|境[内外]|国[内际]|节假日|周末|高峰|默认|告警|预警|提醒|首次|紧急|[一二三]期|延长|额外|平均",
  "g",
);
const PER =
  /(?<!(?:for|after|within|than|of|half) )\b(?!a second (?!(?:at|for|in|on|and|or|per|with|from|across)\b)\w)(?:per|an?|each|every) (second|minute|hour|day|week|month|year)\b|\bper (\w+)|\/(s|min|h|day|month)\b|\b(p\d\d)\b|\b(dai|hour|week|month|year)ly\b|\b(annual)(?:ly)?\b|[每单当/](秒|分钟|小时|天|日|周|月|年|页|批)/gi;
const PERIOD = /second|minute|hour|day|week|month|year|^s$|min|^h$|p\d|[秒分时周月年页批]/;
const CLAUSE_END = /[,;|，；、:：(（)）]| (?:and|but|then|or|while|so|that(?= the)) /g;
/** More than this in one sentence is a table of figures, in which no word belongs to one of them. */
const MOST_QUANTITIES = 6;

export function claimsOf(prose: string, label = ""): Claim[] {
  const quantities = quantitiesOf(prose);
  if (quantities.length === 0 || quantities.length > MOST_QUANTITIES) return [];
  const blanked = quantities.reduce(
    (text, { start, figureEnd }) => text.slice(0, start) + "#".repeat(figureEnd - start) + text.slice(figureEnd),
    prose,
  );
  const topic = (text: string): string => text.replace(PER, ",").replace(NOT_THE_SUBJECT, ",");
  const rowName = /\d/.test(label) ? "" : label;
  const setting = unitsOf(wordsOf(topic(`${rowName}, ${blanked}`)));

  return quantities.map((quantity, at) => {
    // A range's "and" does not end a clause.
    const own = stretchAround(prose.replace(/(?<=between \S+) and /, " --- "), quantity, CLAUSE_END);
    // Its side of the sentence runs from the last quantity's clause to the next one's.
    const since = quantities[at - 1]?.end ?? 0;
    const start = since > 0 && own.start >= since ? own.start : stretchAround(prose, quantity, /[;|；]/g).start;
    const side = `${rowName}, ${blanked.slice(start, quantities[at + 1] ? own.end : stretchAround(prose, quantity, /[;|；]/g).end)}`;
    const clause = `${rowName}, ${blanked.slice(own.start, own.end)}`;
    // In "a 30-day trial" the figure belongs to the words after it.
    const describes = quantity.dimension === "time" && /-[a-z]+$/.test(prose.slice(quantity.start, quantity.end));
    const ownWords = describes
      ? wordsOf(topic(prose.slice(quantity.end, own.end))).slice(0, 1)
      : wordsOf(topic(clause));
    // In "the code has 6 digits, valid for 72 hours" the subject stands before the first figure.
    const sideWords = ownWords.length > 0 ? ownWords : wordsOf(topic(side));
    const words = sideWords.length > 0 ? sideWords : wordsOf(topic(prose.slice(0, quantities[0]?.start)));
    const upToIt = `${rowName}, ${blanked.slice(start, own.end)}`;
    return {
      quantity,
      aspect: aspectOf(quantity, prose, clause) ?? aspectOf(quantity, prose, side) ?? (describes ? "lifetime" : null),
      per: distinct(
        [...upToIt.matchAll(PER)].map((match) =>
          match
            .slice(1)
            .join("")
            .replace(/dai|[日天]/i, "day")
            .replace(/annual/i, "year"),
        ),
      ),
      cases: distinct(upToIt.match(CASES) ?? []),
      wideCases: distinct((quantities.length === 1 ? `${rowName}, ${blanked}` : upToIt).match(CASES) ?? []),
      words,
      units: unitsOf(words),
      frame:
        /(?:\w+|[\u4e00-\u9fff]{2}) ?$/
          .exec(prose.slice(Math.max(quantity.start - 20, 0), quantity.start))?.[0]
          .trim() ?? "",
      setting,
    };
  });
}

function distinct(words: string[]): string {
  return [...new Set(words.map((word) => word.toLowerCase().replace(/(?<=..)s$/, "")))].sort().join();
}

function comparable(one: Claim, other: Claim): boolean {
  if (one.quantity.dimension !== other.quantity.dimension) return false;
  if (one.cases !== other.cases && one.wideCases !== other.wideCases) return false;
  if (one.per !== other.per) {
    const bothSay = one.per !== "" && other.per !== "";
    if (bothSay || (PERIOD.test(one.per + other.per) && one.aspect !== "price" && other.aspect !== "price"))
      return false;
  }
  if (one.aspect === other.aspect) return true;
  // A bare figure can restate a limit, a lifetime or a price, but hardly the rest.
  return (
    (one.aspect === null || other.aspect === null) &&
    /most|lifetime|price|deadline/.test(`${one.aspect}${other.aspect}`)
  );
}

/** Whether two claims give one thing two values: `sure` where little else could explain them. */
export function clash(one: Claim, other: Claim): "sure" | "likely" | null {
  if (!comparable(one, other) || sameValue(one.quantity, other.quantity)) return null;
  if (contrasts(one.words, other.words)) return null;
  const [mine, theirs] = [overlap(one.units, other.setting), overlap(other.units, one.setting)];
  // Authors list different things in parallel words, and restate one thing in other words.
  const subjects =
    one.aspect === "deadline"
      ? [overlap(one.setting, other.setting), overlap(other.setting, one.setting)]
      : [mine, theirs];
  const differ = subjects.every(({ apart }) => apart >= 1);
  if (one.frame === other.frame && differ) return null;

  const shared = Math.max(mine.shared, theirs.shared);
  const held = Math.max(...[mine, theirs].map((side) => side.shared / (side.shared + side.apart || 1)));
  const sameAspect = one.aspect !== null && one.aspect === other.aspect;
  const { dimension, value } = one.quantity;
  if (mine.shared === 0 || theirs.shared === 0) return null;
  if (mine.apart + theirs.apart === 0 && (sameAspect || shared >= 2) && one.per === other.per) return "sure";
  // Many things in one brief happen within some seconds, to some per cent, or past some threshold.
  const common =
    dimension === "percent" ||
    one.aspect === "above" ||
    one.aspect === "below" ||
    (one.aspect === "deadline" && value < 3600);
  if (common || !sameAspect) return shared >= 2 && held >= 0.66 ? "likely" : null;
  if (held === 1 && shared >= 2 && one.per === other.per) return "sure";
  const sameThingCounted = dimension.startsWith("count:") && !/个|time/.test(dimension);
  return sameThingCounted || (shared >= 1 && held >= 0.5) || (shared >= 1.5 && held >= 0.4) ? "likely" : null;
}
