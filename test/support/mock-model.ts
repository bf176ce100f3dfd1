import { type Play, startMockEndpoint } from "./mock-endpoint.js";

export const OWNER_QUESTION = "Who may undo this, and for how long?";
const FACT_QUESTION = "What does the brief say last?";

/** A loopback model that takes every seat of a review. See `startMockEndpoint` for its URL, requests and faults. */
export const startMockModel = (play: Play = playReview) => startMockEndpoint(play);

/**
 * A valid reply to any turn of a review, from its prompt alone. Each member asks the owner one blocking question in
 * words of its own, so there is something to merge, and one fact, so its peers have something to cross-review.
 */
export function playReview(prompt: string, request?): string {
  const own = prompt.slice(prompt.lastIndexOf("# Your seat\n"));
  const field = (name: string) => new RegExp(`^${name}: (.+)$`, "m").exec(own)?.[1];
  const lastRequirement = [...prompt.matchAll(/^\s*\[R\d+\] (?:[-*+] |\d+\. )?(.+)$/gm)].at(-1)?.[1];
  const quoted = [{ source: "brief", quote: lastRequirement }];
  const replies = {
    channel_contribution: () => (own.includes("read the brief on your own") ? blind(field("member_id"), quoted) : {}),
    channel_question_dedup: () => dedup(own, field("ledger_digest")),
    channel_cross_review: () => ({ outcome: "resolved", answer: lastRequirement, evidence_refs: quoted }),
    channel_synthesis: () => synthesis(field("requirements_to_map"), /"id":"(AC-[\d.]+)"/.exec(own)?.[1]),
    channel_consensus_review: () => ({ verdict: "signed", artifact_digest: field("artifact_digest") }),
  };
  const reply = replies[field("reply_type")];
  if (own.includes("# Your turn: answer the owner")) return '{"text":"The sources do not say."}';
  if (!reply) return '{"ready":true}';
  const value = { summary: "Read in full.", ...reply() };
  const schema = request?.tools?.find((tool) => tool.function?.name === "StructuredOutput")?.function.parameters;
  return JSON.stringify(schema ? completed(value, schema) : value);
}

/** Claude Code holds a reply to the strict schema, in which every field is required. */
function completed(value, schema) {
  if (schema.anyOf) return value === undefined ? null : completed(value, schema.anyOf[0]);
  if (schema.type === "array") return (value ?? []).map((item) => completed(item, schema.items));
  if (schema.type !== "object") return value ?? (schema.type === "boolean" ? true : "");
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, completed(value?.[name], field)]);
  return Object.fromEntries(fields);
}

function blind(member, anchors) {
  const common = { priority: "p1", category: "scope", why_it_matters: "It changes what is built.", anchors };
  return {
    questions: [
      {
        ...common,
        id: "q1",
        kind: "owner_decision",
        question: `${OWNER_QUESTION} (${member})`,
        recommended_answer: "Its author, for 24 hours.",
      },
      { ...common, id: "q2", kind: "fact", question: `${FACT_QUESTION} (${member})` },
    ],
    freeze: true,
  };
}

function dedup(own: string, ledger_digest) {
  const rows = own.split("\n").filter((line) => /^q-\w+ \[/.test(line) && line.includes(OWNER_QUESTION));
  const open = rows.filter((row) => row.includes("[open ")).sort();
  const [canonical_question_id, ...merge_question_ids] = [
    ...rows.filter((row) => !open.includes(row)).slice(0, 1),
    ...open,
  ].map((row) => row.split(" ")[0]);
  const groups =
    merge_question_ids.length > 0 ? [{ canonical_question_id, merge_question_ids, reason: "The same." }] : [];
  return { summary: undefined, ledger_digest, groups };
}

function synthesis(range, id = "AC-1") {
  return {
    title: "The reviewed brief",
    acceptance_criteria: [{ id, criterion: "The system shall do as the brief says.", requirement_ids: [range] }],
    requirement_coverage: [{ requirement_ids: [range], status: "covered", prd_refs: [id] }],
  };
}
