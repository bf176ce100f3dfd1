import type { Check, Defect, Say } from "../check.js";
import { phrases } from "../text/patterns.js";
import { isQuoted, type Sentence, type Span, spanOf, wordsAround } from "../text/sentences.js";

const UNIT =
  "(?:ms|seconds|minutes|hours|days|weeks|months|years|[KMG]B|users|times|items)\\b|%|天|秒|分钟|小时|个|次|元|条|年";
const MARKS = [
  /(?<![\w/-])(?:TB[DCASR]|T\.B\.[DC]\.?|tb[dc]|TODO|FIXME|XXX+|TK(?:TK)?)(?![\w/-]|\.\w)/,
  /[?？]{3,}|(?<![\w\u4e00-\u9fff)])[?？]{2}|(?<![\w_])_{3,}(?![\w_])|[[(（【<][?？][\])）】>]|(?<=\| )[?？](?= \|)/,
  new RegExp(`(?<![\\w-])(?:[XN]{2}|xx+|X|\\?|×{2,}|某某)(?= ?(?:${UNIT}))|[$€£¥](?:X+|x+|\\?+)(?!\\w)`),
  phrases(
    `to be (?:determined|decided|defined|agreed|specified|announced|filled in|finali[sz]ed)|lorem ipsum
     (?<!(?:needs?|has|have|had|is|are|must) )to be confirmed(?! by the (?:user|customer))`,
    "(?<![等期对招接])待(?:定(?![义位价制时期])|补充|填写?(?![的项])|商定|明确)|(?<=[（(【\\[：:|] ?)待(?:确认|确定|讨论)|(?<!状态为?)待(?:确认|确定)(?=[）)】\\]。])|待[\\u4e00-\\u9fff]{2,4}(?:确认|确定|提供)(?=[）)】\\]。，]|$)|另行(?:确定|商定)|(?:后续|以后|稍后|到时)再(?:议|定|补)|暂未定|暂缺|(?<=保留|保存|超过|最多|为) ?N(?= ?[天年个次秒分小])(?!.*(?:配置|N))|后续补充",
  ),
  /[[<{【][a-z ]{2,40} (?:here|goes here|needed|pending|unknown)[\]>}】](?![([])|\[(?:YYYY-MM-DD|[XN]|\.{3}|…)\](?= ?(?:\||$|%))/i,
  /[[<{【]{1,2}(?:insert|fill|specify|placeholder|confirm|ask|check with|pending|need|number|amount|value|name of|请?填[写入]|此处|占位)(?![a-z])[^\]>}】]{0,60}[\]>}】]{1,2}(?![([])/i,
];
const PLACEHOLDER = new RegExp(MARKS.map((mark) => `(?:${mark.source})`).join("|"), "g");
const ANY_CASE = new RegExp(
  MARKS.slice(3)
    .map((mark) => mark.source)
    .join("|"),
  "gi",
);

/** The word is the name of something in the product: a TODO list, a status of TBD. */
const NAMES_A_THING =
  /^ (?:lists?|items?|apps?|comments?|columns?|status|state|labels?|markers?|tags?)\b|^[, /→>-]+(?:and |or )?[A-Z_]{4,}|^(?:状态|列表|事项|订单|、)/;
const NAMED =
  /(?:status(?:es)?|states?|label(?:led|ed)?|marked|shows?|displays?|shown|displayed)(?: as| is| of| to)?:? $|(?:状态|标记|显示)[为是：:]? ?$|、$|\b[A-Z_]{4,}, $/;
const ABOUT_THE_DOCUMENT =
  /^\|? ?(?:(?:owner|author|reviewer|approver|assignee|designer|date|status|version|ticket|link)s?|负责人|作者|评审人|日期|版本) ?[:：|]/i;

export function placeholdersIn({ prose, text }: Sentence): Span[] {
  const spans = [...prose.matchAll(PLACEHOLDER), ...prose.matchAll(ANY_CASE)]
    .map(spanOf)
    .sort((a, b) => a.start - b.start);
  return spans.filter(
    (span, at) =>
      span.start >= (spans[at - 1]?.end ?? 0) &&
      !isQuoted(prose, span) &&
      !text.startsWith("](", span.end - 1) &&
      !NAMES_A_THING.test(prose.slice(span.end)) &&
      !NAMED.test(prose.slice(0, span.start)),
  );
}

function defectAt(sentence: Sentence, span: Span, say: Say): Defect {
  const { text, stance, requirement } = sentence;
  const mark = text.slice(span.start, span.end);
  const isNote = /^(?:TODO|FIXME)/.test(mark) && /^[:：( ]/.test(text.slice(span.end));
  const near = isNote ? text.slice(span.start, span.start + 120) : wordsAround(sentence, span);
  const heading = requirement.section.at(-1);
  const place = near.length - mark.length < 3 && heading ? `${heading}: ${near}` : near;
  const matters = stance !== "background" && stance !== "excluded" && !ABOUT_THE_DOCUMENT.test(text);
  return {
    key: place,
    terms: [mark],
    places: [sentence],
    priority: matters ? "p1" : "p3",
    question: isNote
      ? say(`What settles the note "${place}"?`, `备注“${place}”的结论是什么？`)
      : say(`What goes in place of "${mark}" in "${place}"?`, `“${place}”中的“${mark}”应填什么？`),
  };
}

export const placeholder: Check = {
  code: "placeholder",
  category: "completeness",
  roles: ["product_pm", "tech_leader"],
  why: (say) => say("Whoever builds this would have to guess the value.", "取值空缺，实现者只能猜测。"),
  find: ({ sentences }, say) =>
    sentences.flatMap((sentence) => placeholdersIn(sentence).map((span) => defectAt(sentence, span, say))),
};
