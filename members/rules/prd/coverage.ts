import type { CoverageStatus } from "../../../contracts/replies/review.js";
import { quoteOf } from "../earlier.js";
import { binds, type Passage } from "../text/reading.js";
import { EXCLUDES, MUST, NARRATES, OBLIGES } from "../text/stance.js";
import type { Tie } from "./ties.js";

export interface Mapping {
  status: CoverageStatus;
  question_id?: string;
  quote?: string;
}

const KEYWORD_NOTICE = /\bRFC ?2119\b|\bkey ?words\b/i;
const SAYS_NOTHING = /^(?:none|n\/?a|no|or|and|examples?|暂?无|示例)?[.:。：]?$/i;

/** A statement that no honest map may call background. The synthesizer and the reviewers share this one test. */
export function isObligation(passage: Passage): boolean {
  return (
    binds(passage) &&
    passage.sentences.some(({ prose }) => MUST.test(prose) && !KEYWORD_NOTICE.test(prose) && !NARRATES.test(prose))
  );
}

/** Out of scope and deferred are only ever the brief's word or the owner's (S2). */
export function mappingOf(passage: Passage, ties: Tie[]): Mapping {
  const { stance, sentences, requirement } = passage;
  // A decision about one sentence does not put aside the others of its paragraph.
  const putAside = ties.find(({ question: { rule, resolution } }) => {
    if (rule === "open-question")
      return stance === "open" && (resolution?.resolution === "out_of_scope" || resolution?.resolution === "deferred");
    return (
      resolution?.resolution === "out_of_scope" &&
      (rule === "unmeasurable-quality" || rule === "dangling-reference") &&
      sentences.length === 1 &&
      !/[,，;；]/.test(requirement.text)
    );
  })?.question;
  if (putAside && ties.every(({ question }) => question.resolution?.resolution === putAside.resolution?.resolution)) {
    return {
      status: putAside.resolution?.resolution === "deferred" ? "deferred" : "out_of_scope",
      question_id: putAside.id,
    };
  }

  const [first] = sentences;
  const obliges = sentences.some(({ prose }) => OBLIGES.test(prose));
  const excluded =
    first &&
    /[\p{L}\p{N}]/u.test(first.prose) &&
    (stance === "excluded"
      ? sentences.length === 1 || requirement.kind === "list_item"
      : sentences.every(({ prose }) => EXCLUDES.test(prose)));
  if (isObligation(passage)) return { status: "covered" };
  if (excluded && !/[:：]$/.test(first.text) && first.text.length < 240)
    return {
      status: "out_of_scope",
      quote: quoteOf(first.text.replace(/(?<=.{20})\(see\b.*|(?<=\S{3}.{30})\[[^\]]*\]\(.*/, "")),
    };
  if (stance === "excluded") return { status: obliges ? "covered" : "background" };
  if (!binds(passage)) return { status: "background" };
  if (requirement.kind === "code") return { status: "covered" };
  const idle = sentences.every(({ prose }) => SAYS_NOTHING.test(prose.trim()) || (NARRATES.test(prose) && !obliges));
  return { status: idle ? "background" : "covered" };
}
