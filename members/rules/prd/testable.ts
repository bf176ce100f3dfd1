import { statesAcceptance } from "../checks/missing-acceptance.js";
import { phrases } from "../text/patterns.js";
import type { Passage } from "../text/reading.js";
import type { Sentence } from "../text/sentences.js";
import { EXCLUDES, MUST, NARRATES, OBLIGES } from "../text/stance.js";

/** The author is reasoning, and not specifying. */
const ARGUES = phrases(
  `however|thus|moreover|therefore|on (?:the )?(?:one|other) hand|in particular|might|would|could|possibly|likely|it turned out|scenarios?|note that
   we (?:believe|think|consider\\w*|discuss\\w*|decided?|review|feel|hope|expect|suggest|propose|present|describe|list|plan)`,
  "考虑到|综合考虑|我们认为|由于|因此|然而|可能(?<!尽可能)|或许|拟",
);
const NOT_BEHAVIOUR = phrases(
  `^as an? .{1,60}?,? I want|^we want|^(?:our|the) goal|^note|^see|^check out|^keep in mind|^below|^here|let us know|we recommend|this (?:document|spec|section|rfc|proposal)
   ^(?:yes|no|none|n/a)(?=[.,]|$)|^(?:there is )?an example|^(?:hi|hey|hello|thanks)`,
  "^作为.{1,20}我(?:希望|想)|^下面|^如下|本文档?|示例",
);
/** These sections tell why, when or for whom, so only an obligation in them is a criterion. */
const FRAMES = phrases(
  "summary|overview|abstract|introduction|purpose|terms|glossary|definitions|timeline|schedule|milestones?|personas?|dependencies",
  "概述|简介|术语|名词|排期|里程碑|影响面|成本",
);

const ASIDE = /\?$|\b(?:examples?|questionnaire|faq)\b|示例/i;

/** A test for the sentences that can be checked against the product, which depends on how each section is written. */
export function testableIn(passages: Passage[]): (sentence: Sentence) => boolean {
  const sectionOf = ({ requirement }: Passage | Sentence): string => requirement.section.join("\n");
  const tally = new Map<string, { all: number; arguing: number }>();
  for (const passage of passages.filter(({ requirement }) => requirement.kind === "paragraph")) {
    const counts = tally.get(sectionOf(passage)) ?? { all: 0, arguing: 0 };
    counts.all++;
    if (passage.sentences.some(({ prose }) => ARGUES.test(prose))) counts.arguing++;
    tally.set(sectionOf(passage), counts);
  }
  const preamble = passages[0] && tally.size > 2 ? sectionOf(passages[0]) : null;

  return (sentence) => {
    const { prose, requirement } = sentence;
    if (/[?？]$/.test(prose) || !/\p{L}/u.test(prose) || NOT_BEHAVIOUR.test(prose)) return false;
    if (statesAcceptance(sentence)) return requirement.kind !== "paragraph" || !ARGUES.test(prose);
    if (NARRATES.test(prose) || EXCLUDES.test(prose)) return false;
    if (MUST.test(prose) || requirement.own_id !== null) return true;

    const { all = 0, arguing = 0 } = tally.get(sectionOf(sentence)) ?? {};
    const opens =
      sectionOf(sentence) === preamble && requirement.section.length < 2 && requirement.kind === "paragraph";
    if (opens || ARGUES.test(prose) || requirement.section.some((heading) => ASIDE.test(heading))) return false;
    const discusses = arguing >= Math.max(all / 3, requirement.kind === "paragraph" ? 1 : 2);
    if (discusses || FRAMES.test(requirement.section.at(-1) ?? ""))
      return OBLIGES.test(prose) && !/\bwe\b/i.test(prose);
    const words = prose.match(/[A-Za-z]+|[\u4e00-\u9fff]{1,2}/g)?.length ?? 0;
    return OBLIGES.test(prose) || requirement.kind === "table_row" || (words >= 4 && !/^[a-z]/.test(prose));
  };
}
