import type { Check, Defect, Say } from "../check.js";
import { hasHan, phrases } from "../text/patterns.js";
import { quantitiesOf } from "../text/quantities.js";
import { binds } from "../text/reading.js";
import { isQuoted, type Sentence, type Span, spanOf, wordsAround } from "../text/sentences.js";
import { NARRATES, OBLIGES } from "../text/stance.js";
import { sharedCount, stemSet } from "../text/words.js";

interface Quality {
  /** Vague wherever they describe the product. */
  always: RegExp;
  /** Vague only as what something must be: "a secure cookie" is a kind of cookie. */
  predicates: RegExp;
  /** Only a time or a rate measures speed. */
  needsTime?: boolean;
  measure(say: Say): string;
}

const quality = (always: [string, string], predicates: [string, string]): Pick<Quality, "always" | "predicates"> => ({
  always: phrases(...always, "g"),
  predicates: phrases(...predicates, "g"),
});

const QUALITIES: Quality[] = [
  {
    ...quality(
      [
        `quickly|promptly|swiftly|rapidly|speedy|snappy|performant|lightning[- ]fast|blazing(?:ly)?(?: fast)?|timely|asap|in good time
         as (?:soon|fast|quickly) as (?:possible|practical)|(?:near|almost)[- ](?:real[- ]time|instant\\w*)|(?:low|minimal|acceptable)[- ](?:latency|delay|lag)
         (?:good|high|great|acceptable|adequate|excellent|optimal|decent|reasonable|fast|quick)[- ](?:performance|speed|response(?: times?)?|load(?:ing)? times?)
         (?:without|no) (?:any )?(?:noticeable|perceptible|undue|significant) \\w+|(?:reasonable|acceptable|short) (?:amount of |period of )?time(?:frame)?|performs? well|(?:reasonably|fairly|acceptably|sufficiently|very|really|super) (?:fast|quick|responsive)|fast enough
         (?<=(?:loads?|runs?|opens?|responds?|starts?|syncs?|returns?|works?|renders?) )fast`,
        "尽快|尽早|及时|迅速|(?:良好|较好|较高|优异|高)的?性能|性能(?:要|应|须|需)?(?:良好|好|优[异良秀]|高)|低延[迟时]|(?:延迟|时延)(?:要|应)?(?:尽量|足够)?低|(?:足够|要|很|较|够)快(?![递照捷])|快速(?=响应|返回|加载|完成|生成|处理|打开|地)|(?:无|不能有|没有|不)(?:明显)?的?(?:卡顿|延迟)|合理的?时间|第一时间|准实时",
      ],
      ["fast|quick|responsive|instant(?:aneous)?|rapid|prompt|slow|sluggish", "快速|流畅"],
    ),
    needsTime: true,
    measure: (say) => say("Within what time, and under what load?", "时限是多少，在多大负载下？"),
  },
  {
    ...quality(
      [
        `user[- ]friendly|intuitive(?:ly)?|(?:easy|simple)[- ]to[- ](?:use|learn|understand|navigate|read|find|maintain)|seamless(?:ly)?|frictionless|effortless(?:ly)?
         delightful|(?:good|great|smooth|pleasant|excellent|modern|best) (?:user )?(?:experience|ux|look)|self-explanatory|ease of use|(?:clearly|easily|readily) (?:legible|readable|understood|understandable|discoverable|accessible)
         (?:clean|modern|simple|beautiful|sleek|polished|attractive) (?:ui|interface|design|look)|(?:looks?|feels?) (?:good|nice|great|professional)`,
        "易用|易于(?:使用|理解|上手|操作)|友好|美观|直观|人性化|(?:良好|较好|优秀|更好|极致)的?(?:用户|使用|交互)?体验|体验(?:要|应)?(?:良好|好|流畅|顺畅)|简[洁单](?:明了|易懂|大方|清晰)|一目了然|无缝|好用|轻松(?:使用|上手|完成)|容易上手",
      ],
      [
        "easy|simple|smooth|modern|clean|attractive|beautiful|elegant|polished|pleasant|convenient|straightforward|painless|appealing|engaging",
        "简洁|简单|便捷|方便|顺畅|清晰",
      ],
    ),
    measure: (say) => say("What must a user be able to do, and how is that tested?", "用户须能做到什么，如何检验？"),
  },
  {
    ...quality(
      [
        "robust(?:ly)?|resilient|reliably|highly (?:available|reliable|accurate)|high (?:availability|reliability|accuracy|quality)|high-quality|rock[- ]solid|fault[- ]tolerant|(?:minimal|little) (?:downtime|disruption)|(?<=(?:handled?|handles|fails?|degrades?) (?:\\w+ ){0,3})gracefully",
        "高可用|高可靠|健壮|稳定可靠|稳定运行|(?:良好|较高|较好|足够)的?(?:稳定|可靠|可用|准确|兼容)[性率]|[率性](?:要|应)(?:足够|尽量)?[高好低]|妥善处理",
      ],
      ["reliable|stable|dependable|accurate", "稳定|可靠"],
    ),
    measure: (say) =>
      say("Which failures must it survive, or what rate must it reach?", "须经受哪些故障，或达到什么比率？"),
  },
  {
    ...quality(
      [
        `scalable|scales? (?:well|easily|as needed)|efficient(?:ly)?|(?:large|high|huge|heavy|big) (?:numbers?|volumes?|amounts?|loads?|traffic|concurrency)|lots of
         (?:many|numerous) (?:concurrent|simultaneous)|(?:minimal|low|little|reasonable|negligible) (?:battery|memory|cpu|power|overhead|impact|resource|cost|bandwidth)
         (?:sufficient|adequate|reasonable|ample) (?:capacity|storage|memory|throughput|bandwidth|headroom|notice|limits?|size|number|amount|level|period|rate|range|cost|accuracy)|cost-effective|(?:reasonably|sufficiently|adequately|suitably|acceptably) (?!practic|possible|fast|quick|responsive)\\w+|(?:large|small|big|good|high|low) enough(?! to| for)`,
        "高并发|海量|(?<![最较])大量|高效|(?:良好|较好|较强)的?(?:可?扩展|可?维护)性|易于(?:扩展|维护)|足够的?[\\u4e00-\\u9fff]{2}|合理的?(?:范围|水平)",
      ],
      [
        "lightweight|flexible|extensible|maintainable|future-proof|cheap|affordable|small|minimal|acceptable|reasonable|adequate|sufficient",
        "灵活|可扩展",
      ],
    ),
    measure: (say) => say("What figure must it reach?", "须达到什么数值？"),
  },
  {
    ...quality(
      [
        "securely|(?:strong|good|adequate|appropriate|proper|industry[- ]standard|state[- ]of[- ]the[- ]art|(?:bank|enterprise|military)[- ]grade) (?:security|encryption|protection|passwords?)",
        "安全可靠|足够安全|(?:保证|确保|保障)[\\u4e00-\\u9fff]{0,4}安全性?(?![\\u4e00-\\u9fff])|(?:较高|良好)的?安全性",
      ],
      ["secure", ""],
    ),
    measure: (say) => say("Against what threat, or to what standard?", "防范什么威胁，或符合什么标准？"),
  },
];

const COPULA =
  /\b(?:be|is|are|feels?|stays?|remains?|looks?|seems?|(?:keep|make)s? (?:\w+ ){1,3}?)\s?(?:(?:very|really|super|dead|quite|pretty|highly|fairly|reasonably|extremely|sufficiently|both|as|too|always|also) )?(?:[\w-]+(?:,| and|, and) ){0,3}$/i;
const CHINESE_COPULA = /(?:必须|须|应当?|应该|要求?|需要?|保持|保证|确保|尽量|足够|做到|力求)[\u4e00-\u9fff、]{0,4}$/;
const ENDS_PREDICATE =
  /^(?:$|[,.;:)|]| (?:and|or|enough|for|to|on|in|at|even|when|under|as|with|during|across|while|so|regardless|no matter|\|)\b| \|)/;
const STANDARD =
  /\b(?:WCAG|ISO|IEC|AES|TLS|SHA|RSA|OWASP|NIST|FIPS|PCI|SOC|RFC|GB\/T|SUS|[bs]crypt|[Aa]rgon2|HTTPS)|等保/;
const EXPLAINS =
  /^[^.;]{0,30}?(?:[:：]|\bmeaning\b|\bi\.e\.|\bthat is\b|\bdefined (?:as|in)\b|\bmeasured\b|\bby \w+ing\b|即|也就是|具体[为是]|是指)/i;
const ELABORATES =
  /^(?:that|this|it|specifically|concretely|in (?:practice|numbers)|by (?:that|this)|we mean|(?:the )?target)\b|^(?:即|具体|也就是|目标)/i;
/** What follows is a motive or a circumstance, and not what is required. */
const MOTIVE =
  /\b(?:so(?: that)?|in order to|because|since|to (?:make|help|let|allow|keep)|if|whether|I want)\b|以便|为了|从而|便于|由于|因为|如果|避免|，方便/i;

function isMeasured(sentence: Sentence, span: Span, { needsTime }: Quality, following: Sentence[]): boolean {
  const measures = ({ prose }: Sentence): boolean =>
    quantitiesOf(prose).some(({ dimension }) => !needsTime || dimension === "time") ||
    (needsTime
      ? /\d ?fps|\d\D{0,24}(?:per|a|\/) ?(?:s|sec\w*|minute)\b|\d:\d\d|\d ?帧|每秒/.test(prose)
      : STANDARD.test(prose));
  if (measures(sentence) || EXPLAINS.test(sentence.prose.slice(span.end))) return true;
  const leadsIn = /[:：]$/.test(sentence.text);
  if (leadsIn) return following.some(measures);
  // The next sentence may supply the figure, if it stays on the subject and is not measuring a quality of its own.
  const [next] = following;
  if (next?.requirement !== sentence.requirement || ANY_QUALITY.test(next.prose) || !measures(next)) return false;
  return (
    needsTime === true || ELABORATES.test(next.prose) || sharedCount(stemSet(sentence.prose), stemSet(next.prose)) > 0
  );
}

function vagueSpans({ prose }: Sentence, { always, predicates }: Quality): Span[] {
  const asPredicate = [...prose.matchAll(predicates)].filter((match) => {
    const { start, end } = spanOf(match);
    if (hasHan(match[0]))
      return (
        CHINESE_COPULA.test(prose.slice(0, start)) &&
        /^(?:$|[，。；、 且和]|[\u4e00-\u9fff]{2}(?:$|[，。；]))/.test(prose.slice(end))
      );
    return COPULA.test(prose.slice(0, start)) && ENDS_PREDICATE.test(prose.slice(end));
  });
  return [...prose.matchAll(always), ...asPredicate].map(spanOf).filter((span) => {
    const isName = /^[A-Z][a-z]/.test(prose.slice(span.start)) && /\w $/.test(prose.slice(0, span.start));
    const clauseBefore =
      prose
        .slice(0, span.start)
        .split(/[;；]|, (?=(?:the|it|we|they) )|，(?!方便)/)
        .at(-1) ?? "";
    return !isName && !isQuoted(prose, span) && !MOTIVE.test(clauseBefore);
  });
}

const ANY_QUALITY = new RegExp(
  QUALITIES.flatMap(({ always, predicates }) => [always.source, predicates.source]).join("|"),
  "i",
);

function defectIn(sentence: Sentence, following: Sentence[], say: Say): Defect[] {
  const { prose, requirement } = sentence;
  if (!binds(sentence) || !ANY_QUALITY.test(prose) || NARRATES.test(prose) || /[?？]$/.test(prose)) return [];
  const found = QUALITIES.flatMap((kind) =>
    vagueSpans(sentence, kind)
      .filter((span) => !isMeasured(sentence, span, kind, following))
      .map((span) => ({ span, kind })),
  ).sort((a, b) => a.span.start - b.span.start);
  const [first] = found;
  if (!first) return [];
  const term = prose.slice(first.span.start, first.span.end);
  const place = wordsAround(sentence, { start: first.span.start, end: Math.max(...found.map(({ span }) => span.end)) });
  // A list that follows may be what the author means by it.
  const firm = (OBLIGES.test(prose) || requirement.own_id !== null) && !/[:：]$/.test(prose);
  return [
    {
      key: term.toLowerCase(),
      terms: [term],
      places: [sentence],
      priority: firm ? "p1" : "p2",
      question: say(`"${place}" has no measure. `, `“${place}”没有衡量标准。`) + first.kind.measure(say),
    },
  ];
}

export const unmeasurableQuality: Check = {
  code: "unmeasurable-quality",
  category: "quality",
  roles: ["qa_analyst", "critic", "dev_reviewer"],
  why: (say) => say("With no measure, no test can pass or fail it.", "没有衡量标准，就无法判定是否达标。"),
  find: ({ sentences }, say) =>
    sentences.flatMap((sentence, at) => defectIn(sentence, sentences.slice(at + 1, at + 3), say)),
};
