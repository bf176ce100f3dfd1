import { phrases } from "./patterns.js";

export interface Quality {
  /** Vague wherever they describe the product. */
  always: RegExp;
  /** Vague only as what something must be: "a secure cookie" is a kind of cookie. */
  predicates: RegExp;
  /** Only a time or a rate measures speed. */
  needsTime: boolean;
  /** What to ask the owner, in English and Chinese. */
  ask: [string, string];
}

type Both = [english: string, chinese: string];

const DEGREE = `(?:good|great|high|top|low|minim(?:al|um possible)|(?<!as )little|acceptable|adequate|sufficient|reasonable|decent|excellent|optimal|negligible|strong|solid|proper|appropriate|best|ample|fast|quick|short)`;
/** For words that more often just tell what happens. */
const ONCE_REQUIRED = "(?<=(?:should|must|shall) [^,;]{0,50})";
const CHINESE_DEGREE = "(?:良好|较[好高低强快短]|很[好高低强快短]|优[异秀良]|极[高低致]|足够|合理|出色)";

/** Besides its own words, a quality is vague wherever one of its `attributes` is given a degree and no figure. */
function quality(parts: { attributes: Both; always: Both; predicates: Both; ask: Both; needsTime?: boolean }): Quality {
  const [attribute, chinese] = parts.attributes.map((list) => `(?:${list})`);
  const graded = `${DEGREE}[- ](?:user )?${attribute}|(?:minimi[sz]e|maximi[sz]e|optimi[sz]e)s? (?:the |for )?${attribute}
    ${attribute} (?:\\w+ ){0,2}(?:be|is|stays?|remains?|kept) (?:kept )?(?:very )?(?:${DEGREE}|to a minimum)(?=$|[.,;]| (?:and|even|under|for|at|when|during|on) )`;
  const gradedChinese = `${CHINESE_DEGREE}的?${chinese}|${chinese}(?:要|应当?|须|必须|需要?)(?:尽量|尽可能|足够|保持)?(?:良好|[好高低快短强小])(?![于过])`;
  return {
    always: phrases(`${parts.always[0]}\n${graded}`, `${parts.always[1]}\n${gradedChinese}`, "g"),
    predicates: phrases(...parts.predicates, "g"),
    needsTime: parts.needsTime ?? false,
    ask: parts.ask,
  };
}

export const QUALITIES: Quality[] = [
  quality({
    attributes: [
      "performance|speed|latency|delay|lag|response(?: times?)?|(?:load(?:ing)?|wait(?:ing)?|start-?up) times?",
      "(?:响应|加载|处理)?(?:性能|速度|延[迟时]|时延)|响应时间",
    ],
    always: [
      `quickly|promptly|swiftly|rapidly|speedy|snappy|performant|lightning[- ]fast|blazing(?:ly)?(?: fast)?|timely|asap|in good time
       as (?:soon|fast|quickly) as (?:possible|practical)|(?:near|almost)[- ](?:real[- ]time|instant\\w*)|${ONCE_REQUIRED}(?:soon|shortly) after|performs? well
       (?:without|no) (?:any )?(?:(?:noticeable|perceptible|undue|significant) \\w+|lag)|(?:reasonable|acceptable|short) (?:amount of |period of )?time(?:frame)?
       (?:reasonably|fairly|acceptably|sufficiently|very|really|super) (?:fast|quick|responsive)|fast enough
       (?<=(?:loads?|runs?|opens?|responds?|starts?|syncs?|returns?|works?|renders?) )fast|^fast(?=,| and )`,
      `尽快|尽早|及时|迅速|高性能|性能(?:良好|好|优[异良秀])|低延[迟时]|(?:足够|要|很|较|够)快(?![递照捷])|快速(?=响应|返回|加载|完成|生成|处理|打开|地)
       (?:无|不能有|没有|不)(?:明显)?的?(?:卡顿|延迟)|合理的?时间|第一时间|准实时`,
    ],
    predicates: ["fast|quick|responsive|instant(?:aneous)?|rapid|prompt|slow|sluggish", "快速|流畅|实时(?=[、，。])"],
    needsTime: true,
    ask: ["Within what time, and under what conditions?", "时限是多少，在什么条件下？"],
  }),
  quality({
    attributes: ["experience|ux|usability|accessibility", "(?:用户|使用|交互)?体验|易用性"],
    always: [
      `user[- ]friendly|intuitive(?:ly)?|(?:easy|simple)[- ]to[- ](?:use|learn|understand|navigate|read|find|maintain)|ease of use|self-explanatory
       seamless(?:ly)?|smoothly|frictionless|(?:hassle|friction|pain|stress)-free|effortless(?:ly)?|delightful|(?:looks?|feels?) (?:good|nice|great|professional|natural|right)
       (?:clearly|easily|readily) (?:legible|readable|understood|understandable|discoverable|accessible)
       (?:clean|modern|simple|smooth|pleasant|beautiful|sleek|polished|attractive) (?:ui|interface|design|look|(?:user )?experience)`,
      "易用|易于(?:使用|理解|上手|操作)|友好|美观|直观|人性化|简[洁单](?:明了|易懂|大方|清晰)|一目了然|无缝|好用|轻松(?:使用|上手|完成)|容易上手",
    ],
    predicates: [
      "easy|simple|smooth|modern|attractive|beautiful|elegant|polished|pleasant|convenient|straightforward|painless|appealing|engaging|helpful|clear(?= and)|friendly",
      "简洁|简单|便捷|方便|顺[畅滑]|清晰",
    ],
    ask: ["What must a user be able to do, and how is that tested?", "用户须能做到什么，如何检验？"],
  }),
  quality({
    attributes: [
      "availability|reliability|uptime|accuracy|quality|downtime|disruption|stability|error rates?",
      "(?:稳定|可靠|可用|准确|兼容|成功|错误|容错)[性率]|质量",
    ],
    always: [
      `robust(?:ly)?|resilient|reliably|highly (?:available|reliable|accurate)|rock[- ]solid|fault[- ]tolerant
       (?<=(?:handled?|handles|fails?|degrades?) (?:\\w+ ){0,3})gracefully`,
      "高可用|高可靠|健壮|稳定可靠|稳定运行|可靠地|妥善处理",
    ],
    predicates: ["reliable|stable|dependable|accurate", "稳定|可靠|准确"],
    ask: ["Which failures must it survive, or what rate must it reach?", "须经受哪些故障，或达到什么比率？"],
  }),
  quality({
    attributes: [
      "capacity|throughput|scalability|concurrency|storage|memory|battery|cpu|power|overhead|impact|resources?|costs?|bandwidth|headroom|notice|footprint",
      "可?(?:扩展|维护|伸缩)性|容量|吞吐量?|并发(?:能力|量)|成本|(?:资源|内存)占用|功耗",
    ],
    always: [
      `scalable|scales? (?:well|easily|as needed)|efficient(?:ly)?|cost-effective|lots of|(?<=(?:handles?|works?|copes?) (?:\\w+ ){0,3})(?<!as )well
       (?:large|high|huge|heavy|big) (?:numbers?|volumes?|amounts?|loads?|traffic)|(?<=(?:support|handle|serve)s? )(?:many|numerous)|${ONCE_REQUIRED}too much
       reasonable (?:limits?|size|number|amount|level|period|rate|range)|(?:large|small|big|good|high|low) enough(?! to| for)
       (?:reasonably|sufficiently|adequately|suitably|acceptably) (?!practic|possible|fast|quick|responsive|can)\\w+`,
      "高并发|海量|(?<![最较])大量|(?<=支持|支撑)大规模|高效|易于(?:扩展|维护)|足够的[\\u4e00-\\u9fff]{2}|合理的?(?:范围|水平)",
    ],
    predicates: [
      "lightweight|flexible|extensible|maintainable|future-proof|cheap|affordable|small|minimal|acceptable|reasonable|adequate|sufficient|good|great",
      "灵活|可扩展",
    ],
    ask: ["What figure must it reach?", "须达到什么数值？"],
  }),
  quality({
    attributes: ["security|encryption|protection|privacy", "安全性|保密性"],
    always: [
      "securely|strong passwords?|(?:industry[- ]standard|state[- ]of[- ]the[- ]art|(?:bank|enterprise|military)[- ]grade) (?:security|encryption)",
      "安全可靠|足够安全|(?:保证|确保|保障)[\\u4e00-\\u9fff]{0,4}安全性?(?![\\u4e00-\\u9fff])",
    ],
    predicates: ["secure", ""],
    ask: ["Against what threat, or to what standard?", "防范什么威胁，或符合什么标准？"],
  }),
  quality({
    attributes: ["frequency", "频率"],
    always: [
      "frequently(?! asked| used)|regularly|periodically|from time to time|(?:on a regular basis|at regular intervals)",
      "定期(?!存款|理财)|不定时",
    ],
    predicates: ["frequent", ""],
    needsTime: true,
    ask: ["How often?", "多久一次？"],
  }),
];
