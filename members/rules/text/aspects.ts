import { phrases } from "./patterns.js";
import type { Quantity } from "./quantities.js";

/** What a quantity says of its subject. Two quantities of different aspects never clash. */
export type Aspect =
  "interval" | "lead" | "idle" | "lock" | "lifetime" | "deadline" | "least" | "most" | "below" | "above" | "price";

/** `before` and `after` must touch the quantity, `near` may be anywhere in its clause, and `given` must be in its sentence. */
interface Cue {
  aspect: Aspect;
  before?: RegExp;
  after?: RegExp;
  near?: RegExp;
  given?: RegExp;
}

const REFUSAL = phrases(
  "not?|nobody|never|cannot|\\w+n['’]t|reject\\w*|refus\\w+|block\\w*|den(?:y|ie[sd])|errors?|fails?|invalid|too \\w+|limit\\w*|max\\w*|the most|dropp\\w+|discard\\w*|truncat\\w+|instead|4\\d\\d",
  "不|拒绝|禁止|错误|报错|失败|无法|上限|限制|提示|拦截",
);
const OVER =
  /(?:(?:more|larger|bigger|greater|longer|heavier) than|over|above|beyond|exceed\w*|[大多高]于|超过|超出|>) ?$/i;
const UNDER = /(?:(?:fewer|less|shorter|smaller) than|under|below|[少低小]于|不足|<) ?$/i;

/** In order: the first that fits wins. */
const TIME_CUES: Cue[] = [
  { aspect: "interval", before: /(?:every|每隔?) ?$/i, near: phrases("intervals?", "间隔") },
  {
    aspect: "lead",
    before: /(?:提前|前) ?$/,
    after: /^(?:['’]s?)? ?(?:before|ahead|in advance|prior|notice|of notice|前)/i,
  },
  {
    aspect: "idle",
    near: phrases("inactiv\\w+|idle|(?:without|no|of no) (?:input|activity)", "[无未]操作|空闲|闲置|不活跃"),
  },
  { aspect: "deadline", before: /within ?$/i, after: /^[- ](?:\w+ )?(?:window|deadline)/i },
  {
    aspect: "lock",
    near: phrases("(?:un)?lock(?:s|ed|out|ing)?|suspend\\w*|bann(?:ed|ing)|bans?", "锁定|冻结|封禁|解锁"),
  },
  {
    aspect: "lifetime",
    near: phrases(
      `expir\\w+|valid\\w*|ke(?:ep|pt)s?|retain\\w*|retention|stor(?:ed|es?)|purg\\w+|delet\\w+|eras\\w+|laps\\w+|last(?:s|ing)|lifetime|held|older|ttl
       remov\\w+|releas\\w+|stops? working|works(?= for)|stays?|remains?|time[sd]? out|timeout|ends(?= after)|runs? out`,
      "有效期?|过期|失效|保留|保存|留存|清除|清理|删除|到期|作废|释放|超时",
    ),
  },
  {
    aspect: "deadline",
    before: /(?:under|less than|later than|most|超过|小于|低于|[<≤]=?) ?$/i,
    after: /^ ?[以之]?内/,
  },
  { aspect: "lifetime", before: /\bfor (?:\w+ ){0,2}$/i },
];

const CUES: Cue[] = [
  { aspect: "least", before: /(?:at least|至少\S{0,4}|最少\S{0,4}|[满≥]|>=) ?$/i, after: /^ or (?:more|longer)/i },
  { aspect: "least", before: UNDER, given: REFUSAL },
  {
    aspect: "most",
    before: /(?:at most|up to|within|only|between \S+ and|\d ?(?:to|[-–~至到])|≤|<=) ?$/i,
    after: /^ or (?:fewer|less)|^ ?以[内下]/i,
  },
  { aspect: "most", before: OVER, given: REFUSAL },
  { aspect: "least", near: phrases("min(?:imum)?", "最低|最小|最短|下限") },
  {
    aspect: "most",
    near: phrases(
      "max(?:imum)?|limit\\w*|cap(?:s|ped)?|quota|ceiling|largest|allowance",
      "最多|至多|上限|最大|最高|最长|限额|限制|封顶|只能|限",
    ),
  },
  { aspect: "above", before: OVER, after: /^ ?以上/ },
  { aspect: "below", before: UNDER },
  {
    aspect: "price",
    near: phrases("costs?|price[sd]?|fees?|charge[sd]?|pays?|billed", "价格|售价|费用|收取|收费|定价"),
  },
];

export function aspectOf({ start, end, dimension }: Quantity, sentence: string, clause: string): Aspect | null {
  const [head, tail] = [sentence.slice(Math.max(start - 40, 0), start), sentence.slice(end, end + 24)];
  const fits = ({ before, after, near, given }: Cue): boolean =>
    Boolean(before?.test(head) || after?.test(tail) || near?.test(clause)) && (given?.test(sentence) ?? true);
  return ((dimension === "time" ? TIME_CUES.find(fits) : undefined) ?? CUES.find(fits))?.aspect ?? null;
}

/** Words that say how a quantity is bounded or stated, or that fit any subject. */
export const NOT_THE_SUBJECT = new RegExp(
  [
    ...[...TIME_CUES, ...CUES].flatMap(({ near }) => near?.source ?? []),
    phrases(
      `least|larger|bigger|greater|longer|shorter|fewer|above|beyond|between|under|exceed\\w*|reach\\w*|reject\\w*|refus\\w+|accept\\w*|size|long|length
       single|automatically|permanently|total|number|time|period|window|full|system|app|users?|anyone|anything|someone|people|new`,
      "至少|最少|大于|小于|少于|低于|高于|超过|超出|不足|达到|拒绝|大小|长度|数量|时间|期限|时长|提示|用户|当天|当日",
    ).source,
  ].join("|"),
  "gi",
);
