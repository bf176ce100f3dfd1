/** One call of the standard discussion. */
export interface Step {
  name: string;
  member: string;
  kind: "blind" | "dedup" | "cross_review" | "synthesis" | "sign_off";
  after: string[];
}

export const REVIEWERS = ["product_pm", "arch", "critic", "qa_analyst"];

/** Who checks each fact, and how many times the usual call that takes in the skewed discussion. */
export const FACTS = [
  { name: "slow", member: "arch", weight: 3, after: null },
  { name: "quick", member: "critic", weight: 1, after: null },
  { name: "dependent", member: "qa_analyst", weight: 2, after: "quick" },
];

/** 12 turns in 5 steps. The skewed discussion has a third fact, which waits for the quick one. */
export function shapeOf(skewed: boolean): Step[] {
  const blind = REVIEWERS.map((member): Step => ({ name: `blind_${member}`, member, kind: "blind", after: [] }));
  const facts = FACTS.slice(0, skewed ? 3 : 2).map(
    ({ name, member, after }): Step => ({ name, member, kind: "cross_review", after: [after ?? "dedup"] }),
  );
  return [
    ...blind,
    { name: "dedup", member: "synthesizer", kind: "dedup", after: blind.map(({ name }) => name) },
    ...facts,
    { name: "synthesis", member: "synthesizer", kind: "synthesis", after: facts.map(({ name }) => name) },
    ...REVIEWERS.map((member): Step => ({ name: `sign_${member}`, member, kind: "sign_off", after: ["synthesis"] })),
  ];
}
