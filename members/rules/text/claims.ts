import { phrases } from "./patterns.js";
import { type Quantity, quantitiesOf, sameValue } from "./quantities.js";
import { stretchAround } from "./sentences.js";
import { contrasts, sharedCount, stemSet, type Word, wordsOf } from "./words.js";

/** A quantity together with what it is a quantity of. */
export interface Claim {
  quantity: Quantity;
  aspect: Aspect | null;
  /** The "hour" of "10 an hour"; a percentile counts too. */
  per: string;
  /** The plans, roles, platforms and the like that it is limited to. */
  cases: string;
  words: Word[];
  stems: Set<string>;
  /** The words of the whole sentence and of its table row's label. */
  setting: Set<string>;
}

type Aspect = "least" | "interval" | "lead" | "idle" | "lock" | "lifetime" | "deadline" | "most" | "price";

/** In order: the first that fits wins. `before` and `after` must touch the quantity; `near` may be anywhere in its clause. */
const ASPECTS: { aspect: Aspect; time?: boolean; before?: RegExp; after?: RegExp; near?: RegExp }[] = [
  { aspect: "interval", time: true, before: /(?:every|每隔?) ?$/i, near: phrases("intervals?", "间隔") },
  {
    aspect: "lead",
    time: true,
    before: /(?:提前|前) ?$/,
    after: /^(?:'s?)? ?(?:before|ahead|in advance|prior|notice|前)/i,
  },
  {
    aspect: "idle",
    time: true,
    near: phrases("inactiv\\w+|idle|without (?:input|activity)", "[无未]操作|空闲|闲置|不活跃"),
  },
  { aspect: "lock", time: true, near: phrases("lock\\w*|suspend\\w*|bann?\\w*", "锁定|冻结|封禁") },
  {
    aspect: "lifetime",
    time: true,
    near: phrases(
      "expir\\w+|valid\\w*|ke(?:ep|pt)s?|retain\\w*|retention|stor(?:ed|es?)|purg\\w+|delet\\w+|eras\\w+|laps\\w+|lasts?|lifetime|h[eo]lds?|older|ttl|remov\\w+|releas\\w+|stops? working|good for|available for|stays?|remains?|times? out|timeout",
      "有效期?|过期|失效|保留|保存|留存|清除|清理|删除|到期|作废|释放|超时",
    ),
  },
  {
    aspect: "deadline",
    time: true,
    before: /(?:within|under|less than|later than|most|up to|超过|小于|低于|[<≤]=?) ?$/i,
    after: /^ ?[以之]?内|^[- ](?:\w+ )?(?:window|deadline|period)/,
  },
  {
    aspect: "least",
    before:
      /(?:at least|minimum(?: \w+){0,3}|min\.?|(?:no|not be|not) (?:fewer|less|shorter) than|(?:fewer|shorter) than|至少\S{0,4}|最少\S{0,4}|不得?[少低小]于|不足|少于|最低\S{0,4}|[满≥]|>=) ?$/i,
    after: /^ or (?:more|longer)|^ minimum/i,
  },
  {
    aspect: "most",
    before:
      /(?:at most|up to|(?:more|larger|bigger|greater|longer) than|over|above|beyond|only|between \S+ and|\d ?(?:to|[-–~至到])|[大多高]于|≤|<=) ?$/i,
    after: /^ or (?:fewer|less)|^ ?以[内上下]/i,
    near: phrases(
      "max(?:imum)?|limit\\w*|cap(?:s|ped)?|exceed\\w*|quota|ceiling|the most|allowance",
      "最多|至多|上限|最大|最高|超过|超出|限额|限制|封顶|只能|限",
    ),
  },
  {
    aspect: "price",
    near: phrases("costs?|price[sd]?|fees?|charge[sd]?|pays?|billed", "价格|售价|费用|收取|收费|定价"),
  },
];

/** Words that say how a quantity is bounded or stated, and not what it is of. */
const ASPECT_WORDS = new RegExp(
  [
    ...ASPECTS.flatMap(({ near }) => near?.source ?? []),
    phrases(
      "least|min(?:imum)?|larger|bigger|greater|longer|shorter|fewer|above|beyond|between|under|reach\\w*|reject\\w*|refus\\w+|accept\\w*|size|long|length|single|automatically|permanently|total|number|time|period|window|system|app",
      "至少|最少|最低|大于|小于|少于|不足|达到|拒绝|大小|长度|数量|时间|期限|时长|提示",
    ).source,
  ].join("|"),
  "gi",
);
const CASES = phrases(
  `free|paid|pro|premium|basic|standard|enterprise|business(?! days?)|trial|gold|silver|vip|guests?|anonymous|admin\\w*|mobile|desktop|ios|android
   staging|sandbox|pilot|beta|domestic|international|express|week(?:day|end)s?|peak|default|soft|hard|warn\\w*|alert\\w*|monthly|annual\\w*|yearly
   critical|urgent|first|second|initial\\w*|(?:phase|tier|level|version|severity|priority) \\d|extend\\w*|extra|additional|average|median`,
  "免费|付费|普通|高级|专业版|企业版?|试用|会员|游客|管理员|移动端|桌面端|测试环境|灰度|境[内外]|国[内际]|节假日|周末|高峰|默认|告警|预警|首次|紧急|[一二三]期|延长|额外|平均",
  "g",
);
const PER =
  /\b(?:per|an?|each|every) (second|minute|hour|day|week|month|year)\b(?! (?:is|can|has))|\bper (\w+)|\/(s|min|h|day|month)\b|\b(p\d\d)\b|\b(daily|hourly)\b|[每单/](秒|分钟|小时|天|日|周|月|年|次|笔|页|批)/gi;
const BETWEEN_CLAIMS = /[,;|，；、]| (?:and|but|then|or|while) /g;

export function claimsOf(prose: string, label = ""): Claim[] {
  const quantities = quantitiesOf(prose);
  if (quantities.length === 0 || quantities.length > 8) return [];
  const blanked = quantities.reduce(
    (text, { start, figureEnd }) => text.slice(0, start) + "#".repeat(figureEnd - start) + text.slice(figureEnd),
    prose,
  );
  const topic = (text: string): string => text.replace(PER, ",").replace(ASPECT_WORDS, ",");
  const setting = stemSet(topic(`${label}, ${blanked}`));
  return quantities.map((quantity, at) => {
    // Each of several quantities in a sentence takes only the words on its own side of a comma or an "and".
    const own = stretchAround(prose, quantity, BETWEEN_CLAIMS);
    const start =
      quantities[at - 1] && own.start >= (quantities[at - 1]?.end ?? 0)
        ? own.start
        : stretchAround(prose, quantity, /[;|；]/g).start;
    const end = quantities[at + 1] ? own.end : stretchAround(prose, quantity, /[;|；]| so /g).end;
    const clause = `${/\d/.test(label) ? "" : label}, ${blanked.slice(start, end)}`;
    const words = wordsOf(topic(clause));
    return {
      quantity,
      aspect: aspectOf(quantity, prose, clause),
      per: distinct(
        [...clause.matchAll(PER)].map((match) =>
          match
            .slice(1)
            .join("")
            .replace(/daily|日/i, "day")
            .replace("天", "day"),
        ),
      ),
      cases: distinct((clause.match(CASES) ?? []).map((word) => word.replace(/s$/, ""))),
      words,
      stems: new Set(words.map((word) => word.stem)),
      setting,
    };
  });
}

const distinct = (words: string[]): string => [...new Set(words.map((word) => word.toLowerCase()))].sort().join();

function aspectOf({ start, end, dimension }: Quantity, prose: string, clause: string): Aspect | null {
  const [head, tail] = [prose.slice(Math.max(start - 40, 0), start), prose.slice(end, end + 24)];
  const fitting = ASPECTS.find(
    ({ time, before, after, near }) =>
      (!time || dimension === "time") && (before?.test(head) || after?.test(tail) || near?.test(clause)),
  );
  return fitting?.aspect ?? null;
}

/** Whether two claims give one thing two values: `sure` where little else could explain them. */
export function clash(one: Claim, other: Claim): "sure" | "likely" | null {
  const { dimension } = one.quantity;
  if (dimension !== other.quantity.dimension || sameValue(one.quantity, other.quantity)) return null;
  if (one.cases !== other.cases || (one.per !== other.per && (one.per !== "") === (other.per !== ""))) return null;
  if (
    one.aspect !== other.aspect &&
    ((one.aspect && other.aspect) || /least|interval|lead|idle|lock/.test(`${one.aspect}${other.aspect}`))
  )
    return null;
  if (contrasts(one.words, other.words)) return null;

  const [small, large] = one.stems.size <= other.stems.size ? [one, other] : [other, one];
  const shared = sharedCount(small.stems, large.stems);
  const held = shared === 0 ? 0 : sharedCount(small.stems, large.setting) / small.stems.size;
  const sameAspect = one.aspect !== null && one.aspect === other.aspect;
  if (held === 1 && (shared === large.stems.size || (sameAspect && shared >= 2)) && one.per === other.per)
    return "sure";
  if (
    one.per !== other.per &&
    /second|minute|hour|day|week|month|year|p\d|[秒分时周月年]/.test(one.per + other.per) &&
    one.aspect !== "price"
  )
    return null;
  // Many things in one brief happen within some seconds, or to some per cent.
  if (one.aspect === "deadline" || dimension === "percent") return shared >= 2 && held >= 0.66 ? "likely" : null;
  if (sameAspect) return (shared >= 2 && held >= 0.4) || held >= 0.5 ? "likely" : null;
  return shared >= 2 && held >= 0.66 ? "likely" : null;
}
