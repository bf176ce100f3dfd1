import { questionId } from "../../contracts/digest.js";
import { FACTS, REVIEWERS } from "./shape.js";

export const REPLY_BYTES = 8000;
export const QUOTE = "A workspace holds between 1 and 500 seats.";

const WORDS =
  "the seat count changes when a customer confirms and the charge follows the days left in that cycle".split(" ");

/** Plain words, different for every seed, so that nothing can be shared between replies. */
function prose(seed: string, bytes: number): string {
  let text = seed;
  for (let at = seed.length; text.length < bytes; at += 7) text += ` ${WORDS[(at + text.length) % WORDS.length]}`;
  return `${text}.`;
}

/** A brief of about 3 KB, the size of a short feature request. */
export const BRIEF = [
  "# Seat changes",
  QUOTE,
  ...Array.from({ length: 18 }, (_, at) => prose(`Rule ${at}:`, 160)),
].join("\n\n");

const list = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
const question = (member: string, at: number): string =>
  `${prose(`Point ${REVIEWERS.indexOf(member)}.${at}: whether`, 110)}?`;

function contribution(member: string, skewed: boolean): object {
  const asked = list(10, (at) => ({
    id: `q${at}`,
    question: question(member, at),
    kind: "owner_decision",
    priority: member === "product_pm" && at === 0 ? "p1" : "p2",
    category: "scope",
    why_it_matters: prose(`${member} ${at}`, 170),
    recommended_answer: prose(`${at} ${member}`, 170),
    anchors: [{ source: "brief", quote: QUOTE }],
  }));
  const facts = FACTS.slice(0, skewed ? 3 : 2).map(({ name, member: target_member_id, after }) => ({
    ...{ id: name, question: `What does the ${name} rule say?`, kind: "fact", target_member_id },
    depends_on: after ? [after] : [],
  }));
  const findings = list(4, (at) => ({ kind: "inference", text: prose(`Finding ${at}`, 160) }));
  return { questions: member === "product_pm" ? [...asked, ...facts] : asked, findings };
}

/** As in real reviews, most of what the members ask comes to the same decisions: 40 questions become 16. */
function dedup(ledger_digest: string): object {
  const [first = "", ...others] = REVIEWERS;
  const groups = list(8, (at) => ({
    canonical_question_id: questionId(question(first, at)),
    merge_question_ids: others.map((member) => questionId(question(member, at))),
    reason: prose(`Group ${at}`, 850),
  }));
  return { ledger_digest, groups };
}

function body(line: (key: string) => string, skewed: boolean): object {
  switch (line("reply_type")) {
    case "channel_contribution":
      return contribution(line("member_id"), skewed);
    case "channel_question_dedup":
      return dedup(line("ledger_digest"));
    case "channel_cross_review": {
      const findings = list(24, (at) => ({ kind: "fact", text: prose(`${line("member_id")} found ${at}`, 280) }));
      return { outcome: "resolved", answer: "500.", evidence_refs: [{ source: "brief", quote: QUOTE }], findings };
    }
    case "channel_synthesis": {
      const acceptance_criteria = list(30, (at) => ({
        id: `AC-${at}`,
        criterion: prose(`When ${at}`, 180),
        requirement_ids: [`R${(at % 19) + 1}`],
      }));
      return {
        acceptance_criteria,
        requirement_coverage: [{ requirement_ids: [line("requirements_to_map")], status: "covered" }],
      };
    }
    default:
      return { verdict: "signed", artifact_digest: line("artifact_digest") };
  }
}

/** A valid reply of about `REPLY_BYTES`; the summary takes up what is left. */
export function replyTo(line: (key: string) => string, skewed: boolean): string {
  const reply = body(line, skewed);
  const summary = prose("I read it all:", Math.max(200, REPLY_BYTES - JSON.stringify(reply).length));
  return JSON.stringify({ summary, ...reply });
}
