import type { Question } from "../contracts/questions.js";
import { isRuleCode, ruleCodes } from "../contracts/rule-codes.js";
import { type Anchor, BRIEF } from "../contracts/sources.js";

export interface Reviewed {
  /** From the top of the repository, with forward slashes. */
  path: string;
  questions: Question[];
}

const KINDS: Record<Question["kind"], string> = {
  owner_decision: "The owner must decide something that the brief leaves open.",
  tradeoff: "Two aims of the brief pull against each other.",
  clarification: "The brief can be read in more than one way.",
  fact: "A fact could not be found in the sources.",
};

export function isOpenForOwner({ status, for_owner }: Question): boolean {
  return status === "open" && for_owner;
}

function ruleOf({ rule, kind }: Question): { id: string; text: string } {
  return rule !== null && isRuleCode(rule)
    ? { id: rule, text: ruleCodes[rule] }
    : { id: kind.replace("_", "-"), text: KINDS[kind] };
}

function locationOf(anchor: Anchor | undefined, briefPath: string): object {
  const path = anchor && anchor.source !== BRIEF ? anchor.source : briefPath;
  const uri = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const region = anchor
    ? { startLine: anchor.start_line, endLine: anchor.end_line, snippet: { text: anchor.quote } }
    : { startLine: 1 };
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf({ question, why_it_matters, recommended_answer }: Question): string {
  const parts = [question, why_it_matters, recommended_answer && `Recommended: ${recommended_answer}`];
  return parts
    .filter(Boolean)
    .join("\n")
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&")
    .replace(/@(?=\w)/g, "@\u2060");
}

function resultOf(question: Question, path: string, ruleIds: string[]): object {
  const { id, priority, blocking, anchors } = question;
  const ruleId = ruleOf(question).id;
  return {
    ruleId,
    ruleIndex: ruleIds.indexOf(ruleId),
    level: blocking ? "error" : priority === "p3" ? "note" : "warning",
    message: { text: messageOf(question) },
    locations: [locationOf(anchors[0], path)],
    relatedLocations: anchors.slice(1).map((anchor, at) => ({ id: at + 1, ...locationOf(anchor, path) })),
    // A question's id is the digest of its words, so it stays while lines move. GitHub reads only the second name.
    partialFingerprints: { "colloquyQuestion/v1": `${id}:${path}`, primaryLocationLineHash: `${id}:${path}` },
    properties: { question_id: id, priority, blocking, asked_by: question.asked_by },
  };
}

/** SARIF 2.1.0, with one result for each question that waits for the owner. */
export function renderSarif(briefs: Reviewed[], version: string, finished: boolean): object {
  const open = briefs.flatMap(({ path, questions }) =>
    questions.filter(isOpenForOwner).map((question) => ({ path, question })),
  );
  const texts = new Map(open.map(({ question }) => ruleOf(question)).map(({ id, text }) => [id, text]));
  const ruleIds = [...texts.keys()].sort();
  const rules = ruleIds.map((id) => ({
    id,
    shortDescription: { text: texts.get(id) },
    fullDescription: { text: texts.get(id) },
    help: { text: "Mend the brief, or answer the question in its answers file." },
  }));
  return {
    $schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Colloquy", semanticVersion: version, rules } },
        invocations: [{ executionSuccessful: finished }],
        results: open.map(({ question, path }) => resultOf(question, path, ruleIds)),
      },
    ],
  };
}
