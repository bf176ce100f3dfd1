import { questionId } from "../../contracts/digest.js";
import { Synthesis } from "../../contracts/replies/review.js";
import { outlineBrief } from "../../documents/outline.js";

export const seatsBrief = `# Seats

## Limits

A workspace holds up to 500 seats.

- FR-2: More than 250 seats go to sales.
- Annual plans come later.

| plan | price |
|---|---|
| basic | $14 |
| pro | $20 |

\`\`\`yaml
# a flag
seats: true
\`\`\`
`;

export function question(text, fields = {}) {
  return {
    id: questionId(text),
    question: text,
    kind: "owner_decision",
    priority: "p1",
    category: "scope",
    rule: null,
    status: fields.resolution ? "resolved" : "open",
    blocking: true,
    for_owner: true,
    why_it_matters: "Two teams would differ.",
    recommended_answer: "The larger.",
    options: [],
    allow_other: true,
    depends_on: [],
    asked_by: ["asker_name"],
    anchors: [{ source: "brief", quote: "500 seats", start_line: 5, end_line: 5 }],
    resolution: null,
    merged_into: null,
    reviews: [],
    probably_answered: false,
    reopened: null,
    lost_quotes: [],
    fresh: true,
    ...fields,
  };
}

export function settled(text, answer, fields = {}) {
  const how = {
    resolution: "answered",
    option_id: null,
    by: "owner_name",
    via: "typed",
    first_via: "typed",
    delegated: false,
    evidence: [],
  };
  return question(text, { resolution: { ...how, answer, ...fields } });
}

export function dissent(claim, fields = {}) {
  const where = { id: "d-1", member_id: "critic", against: "arch", origin: "disagreement", question_id: null };
  return {
    ...where,
    claim,
    reason: "The table says otherwise.",
    handling: "Relayed.",
    response: "I hold.",
    note: "",
    ...fields,
  };
}

export function prdContent({ brief = seatsBrief, synthesis = {}, ...fields } = {}) {
  const { title, language, requirements } = outlineBrief(brief);
  return {
    title,
    language,
    brief_digest: "b".repeat(64),
    context: [],
    requirements,
    coverage: requirements.map(({ id }) => ({
      requirement_id: id,
      status: "covered",
      prd_refs: [],
      question_id: null,
      quote: null,
    })),
    synthesis: Synthesis.parse({ summary: "Customers change their own seats.", ...synthesis }),
    questions: [],
    dissent: [],
    overridden: [],
    authorship: { kind: "mixed" },
    ...fields,
  };
}
