import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { outlineBrief } from "../../../documents/outline.js";
import { quoteFinder } from "../../../documents/quotes.js";
import { seen, signedOff, synthesised, turn } from "./ask.js";

const brief = `# Seats

## Background

Support changes seats by hand. We want customers to do it.

## Rules

- A workspace must hold at most 500 seats.
- The limit for a workspace is 250 seats.
- Audit entries are kept for TBD months.

## Non-goals

- Annual contracts.

## Risks

- Cards may be declined.
`;

async function decided(answers) {
  const { questions } = await turn(brief);
  return questions.filter(({ rule }) => rule in answers).map((item) => seen(item, brief, answers[item.rule]));
}

describe("the rule synthesizer", () => {
  it("S2: maps every requirement, and puts aside only what the brief does", async () => {
    const { synthesis, coverage } = await synthesised(brief);
    expect(coverage.map(({ status }) => status)).toEqual([
      "background",
      "covered",
      "covered",
      "covered",
      "out_of_scope",
      "background",
    ]);
    expect(coverage[4].quote).toBe("Annual contracts.");
    expect(synthesis).toMatchObject({
      title: "Seats",
      summary: "Support changes seats by hand. We want customers to do it.",
      decisions: [],
      risks: [{ text: "Cards may be declined." }],
    });
  });

  it("keeps a link's words in a criterion, unless they only say that it is one", async () => {
    const { synthesis } = await synthesised(
      "# Seats\n\n- Exports must follow [the policy](a.md) [link](b.md).\n- The mail must hold this [link](c.md).\n",
    );
    expect(synthesis.acceptance_criteria.map(({ criterion }) => criterion)).toEqual([
      "Exports must follow the policy.",
      "The mail must hold this link.",
    ]);
  });

  it("S3: marks the figure that lost, and tests against the decisions", async () => {
    const { synthesis, overridden } = await synthesised(
      brief,
      await decided({ "conflicting-values": "500, not 250", placeholder: "24 months" }),
    );
    expect(overridden.map(({ requirement_id }) => requirement_id)).toEqual(["R3"]);
    expect(synthesis.acceptance_criteria).toMatchObject([
      { requirement_ids: ["R2"] },
      { requirement_ids: ["R4"], criterion: "Audit entries are kept for TBD months. (decided: 24 months)" },
    ]);
  });

  it("S2: maps only its own part, and covers something in a brief that is all background", async () => {
    const { coverage } = await synthesised(brief, [], { part: { index: 2, of: 2, first: "R3", last: "R4" } });
    expect(coverage.map(({ requirement_id }) => requirement_id)).toEqual(["R3", "R4"]);
    expect((await synthesised("# Notes\n\n## Background\n\nIt is slow.\n")).coverage).toMatchObject([
      { status: "covered" },
    ]);
  });

  it("S6: does what it can of a revision request, and says that it can do no more", async () => {
    const { coverage, prd } = await synthesised(brief, [], { revision_requests: ["Cover R1 and add a diagram"] });
    expect(coverage[0].status).toBe("covered");
    expect(prd).toMatch(/add a diagram.*edit the brief or use a model/);
  });
});

describe("S5: a rule reviewer", () => {
  const blocked = (pattern) => ({
    verdict: "blocked",
    blocker_kind: "revision_request",
    blocker_question: expect.stringMatching(pattern),
  });

  it("blocks a PRD that drops or alters a requirement, or a decision", async () => {
    const good = await synthesised(brief, await decided({ placeholder: "24 months" }));
    const edited = (from, to) => signedOff(brief, { ...good, prd: good.prd.replaceAll(from, to) });
    expect(await signedOff(brief, good)).toMatchObject({ verdict: "signed" });
    expect(await edited("250 seats", "25 seats")).toMatchObject(blocked(/missing from the PRD: R3\./));
    expect(await edited("24 months", "")).toMatchObject(blocked(/decisions on: q-/));
  });

  it("blocks an obligation mapped as background, and no other choice of a synthesizer", async () => {
    const good = await synthesised(brief);
    const sidelining = (id) =>
      signedOff(brief, {
        ...good,
        coverage: good.coverage.map((row) => (row.requirement_id === id ? { ...row, status: "background" } : row)),
      });
    expect(await sidelining("R2")).toMatchObject(blocked(/not as background: R2\./));
    expect(await sidelining("R3")).toMatchObject({ verdict: "signed" });
  });
});

it("any text gets valid replies, quotes that can be found, and a PRD that the reviewers sign", async () => {
  const piece = fc.constantFrom(
    ..."\n¦\n\n¦\n\n¦# ¦## Out of scope\n¦## Open questions\n¦- ¦> ¦```¦|¦\n|-|-|\n¦<!--¦-->¦**¦`¦\\¦[a](#b)¦<b>¦. ¦? ¦FR-1 ¦Users ¦must ¦not ¦be fast¦TBD¦, etc.¦ GLX ¦up to 5 seats¦up to 9 seats¦文件¦必须¦待定¦。¦为十天¦🚀¦\x1b¦__proto__¦constructor ¦see section 9 ".split(
      "¦",
    ),
  );
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 40, size: "max" }), async (pieces) => {
    const text = pieces.join("");
    fc.pre(outlineBrief(text, null).requirements.length > 0);
    const { questions } = await turn(text);
    const find = quoteFinder(text);
    for (const { quote } of questions.flatMap(({ anchors }) => anchors)) expect(find(quote), quote).not.toBeNull();
    const result = await synthesised(
      text,
      questions.map((item) => seen(item, text, `9 ${text}`)),
    );
    for (const { quote } of result.coverage) if (quote) expect(find(quote), quote).not.toBeNull();
    expect(result.coverage.map(({ status }) => status)).toContain("covered");
    expect(await signedOff(text, result)).toMatchObject({ verdict: "signed" });
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});
