import { briefBlocks } from "../../../documents/outline.js";
import type { Check } from "../check.js";
import { phrases } from "../text/patterns.js";
import type { Reading } from "../text/reading.js";
import type { Sentence } from "../text/sentences.js";
import { stanceOfTitle } from "../text/stance.js";

const STATES_ACCEPTANCE = phrases(
  `acceptance (?:criteri\\w+|tests?)|^AC[- ]?\\d+|(?:done|accepted|complete|finished|successful|a success|ships?|ready)(?: only)? (?:when|once|if)(?<!(?:order|payment|task|job|request|upload) is \\w+ \\w+)
   we(?: will|'ll)? (?:accept|sign off|call (?:it|this)|consider (?:it|this)|know (?:it|this))|success (?:is|means|looks)|^given .{3,200} then|verified by|definition of done`,
  "验收|视为(?:完成|通过|成功)|才?算(?:完成|通过|成功)",
);
const SAYS_NOTHING = /^(?:none|n\/?a|暂?无)[.。]?$/i;

export function statesAcceptance({ stance, prose, requirement }: Sentence): boolean {
  if (stance === "acceptance") return !SAYS_NOTHING.test(prose);
  const inColumn = /accept|verif|验收/i.test(requirement.table_header ?? "");
  return stance === "binding" && (inColumn || /^AC\b/.test(requirement.own_id ?? "") || STATES_ACCEPTANCE.test(prose));
}

function hasScenarios({ passages }: Reading): boolean {
  const scenario = /^\W{0,9}given\b[\s\S]{1,600}?\bthen\b|^\W{0,9}then\b/im;
  return passages.some(
    ({ requirement, stance }) =>
      (requirement.kind === "code" && stance === "acceptance") ||
      (requirement.kind !== "paragraph" && scenario.test(requirement.text.slice(0, 2000))),
  );
}

export const missingAcceptance: Check = {
  code: "missing-acceptance",
  category: "acceptance",
  roles: ["qa_analyst", "product_pm"],
  why: (say) =>
    say(
      "Without it, those who build and those who accept may each mean something else by done.",
      "没有验收标准，开发方与验收方对“完成”的理解可能不同。",
    ),
  find(reading, say) {
    if (reading.sentences.some(statesAcceptance) || hasScenarios(reading)) return [];
    const headings = briefBlocks(reading.brief).filter((block) => block.kind === "heading");
    const empty = headings.find(({ text }) => text !== reading.title && stanceOfTitle(text) === "acceptance");
    const top = empty ?? headings[0];
    return [
      {
        key: "",
        terms: [],
        places: top ? [{ text: top.text, line: top.start_line }] : reading.sentences.slice(0, 1),
        priority: "p2",
        question: say(
          "The brief has no acceptance criteria. What must be shown for the work to be accepted?",
          "文档没有验收标准。达到什么条件才算验收通过？",
        ),
        recommended: say(
          "Each requirement of the brief is shown to hold, by a test or a demonstration.",
          "文档中的每条需求均经测试或演示证实。",
        ),
      },
    ];
  },
};
