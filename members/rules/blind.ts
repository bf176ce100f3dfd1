import type { ReviewTask, ReviewView } from "../../contracts/review-view.js";
import { isRuleCode } from "../../contracts/rule-codes.js";
import { BRIEF } from "../../contracts/sources.js";
import type { Check, Defect, Say } from "./check.js";
import { shareOf } from "./checks/index.js";
import type { ContributionDraft, QuestionDraft } from "./drafts.js";
import { earlierFinder, quoteOf } from "./earlier.js";
import { supersededBy } from "./superseded.js";
import type { Reading } from "./text/reading.js";

/** Past this many questions from one check, the rest are asked as one: nobody answers hundreds. */
const QUESTIONS_PER_CHECK = 30;
/** With two for each question besides, this keeps any reply within its size limit. */
const ANCHORS_PER_CHECK = 100;

export function answerBlind(
  view: ReviewView,
  task: Extract<ReviewTask, { kind: "blind" }>,
  reading: Reading,
  say: Say,
): ContributionDraft {
  const share = shareOf(view);
  const active = share.filter(({ code }) => !view.policy.rules_off.includes(code));
  const questions: QuestionDraft[] = [];
  const standing = new Set<string>();
  for (const check of share) {
    const isOn = active.includes(check);
    if (!isOn && task.earlier.length === 0) continue;
    const findEarlier = earlierFinder(task.earlier, check.code);
    const unsettled = check.find(reading, say).flatMap((defect) => {
      const earlier = findEarlier(defect);
      if (!earlier) return [defect];
      standing.add(earlier.id);
      // Asked in its old words, a question keeps its id and its answer, and is tied to the reworded lines.
      const moved = earlier.lost_quotes.length > 0 || earlier.status === "open";
      return moved ? [{ ...defect, key: earlier.id, question: earlier.question }] : [];
    });
    if (isOn) questions.push(...questionsOf(check, unsettled, view, say));
  }

  // Questions that no rule asked are watched by whoever looks for placeholders.
  const watched = task.earlier.filter(({ rule }) =>
    share.some(({ code }) => code === (rule !== null && isRuleCode(rule) ? rule : "placeholder")),
  );
  const ran = active.map(({ code }) => code).join(", ");
  return {
    summary:
      active.length === 0
        ? say("No check fell to this member. No model took part.", "没有分配给本成员的检查。未使用模型。")
        : say(
            `Checked by rule, with no model: ${ran}. Questions raised: ${questions.length}.`,
            `按规则检查（未使用模型）：${ran}。提出 ${questions.length} 个问题。`,
          ),
    questions,
    superseded_questions: supersededBy(reading, task.changes, watched, standing, say),
    freeze: true,
  };
}

type Group = [Defect, ...Defect[]];

function groupsOf(defects: Defect[]): Group[] {
  const groups = new Map<string, Group>();
  const keyOf = new Map<string, string>();
  for (const defect of defects) {
    const key = keyOf.get(defect.question) ?? defect.key;
    keyOf.set(defect.question, key);
    if (!groups.get(key)?.push(defect)) groups.set(key, [defect]);
  }
  const urgentFirst = (a: Defect, b: Defect): number => a.priority.localeCompare(b.priority);
  return [...groups.values()].map((group) => group.sort(urgentFirst)).sort((a, b) => urgentFirst(a[0], b[0]));
}

function questionsOf(check: Check, defects: Defect[], view: ReviewView, say: Say): QuestionDraft[] {
  const groups = groupsOf(defects);
  const [next, ...rest] = groups.splice(QUESTIONS_PER_CHECK).flat();
  if (next) {
    const question = say(
      `${next.question} And likewise for the other places of this kind?`,
      `${next.question}其余同类各处又如何？`,
    );
    groups.push([{ ...next, question, recommended: "" }, ...rest]);
  }
  const peer =
    view.panel.find((seat) => seat.id !== view.member_id && seat.blind) ??
    view.panel.find((seat) => seat.id !== view.member_id);

  let spare = ANCHORS_PER_CHECK;
  return groups.map((group, at): QuestionDraft => {
    const [{ question, priority, kind, recommended }] = group;
    const places = new Map(
      group.flatMap(({ places, terms }) =>
        places.map((place) => [`${place.line} ${place.text}`, { place, terms }] as const),
      ),
    );
    const quoted = [...places.values()].filter(({ place }) => /[\p{L}\p{N}]/u.test(place.text)).slice(0, 2 + spare);
    spare -= Math.max(quoted.length - 2, 0);
    const count = say(
      ` It occurs in ${places.size} places; the first ${quoted.length} are quoted.`,
      `共 ${places.size} 处，此处引用前 ${quoted.length} 处。`,
    );
    const isFact = kind === "fact" && peer !== undefined;
    return {
      id: `${check.code}-${at + 1}`,
      rule: check.code,
      category: check.category,
      question: question.toWellFormed(),
      priority,
      kind: isFact ? "fact" : kind ? "clarification" : "owner_decision",
      target_member_id: isFact ? peer.id : "owner",
      why_it_matters: check.why(say) + (places.size > Math.max(quoted.length, 1) ? count : ""),
      recommended_answer: recommended ?? "",
      anchors: quoted.map(({ place, terms }) => ({
        source: BRIEF,
        quote: quoteOf(place.text, terms),
        line: place.line,
      })),
    };
  });
}
