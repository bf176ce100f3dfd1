import type { VNode } from "preact";
import type { Discussion } from "../../contracts/discussion.js";

const steps = [
  { name: "Reading", phases: ["opening", "blind"] },
  { name: "Questions", phases: ["dedup", "cross_review"] },
  { name: "Writing", phases: ["synthesis"] },
  { name: "Signing", phases: ["sign_off"] },
  { name: "Your OK", phases: ["confirmation"] },
];

export function Steps({ discussion }: { discussion: Discussion }): VNode | null {
  if (discussion.outcome) return null;
  const now = steps.findIndex(({ phases }) => phases.includes(discussion.phase));
  return (
    <ol class="steps" aria-label="Steps of the review">
      {steps.map(({ name }, index) => (
        <li key={name} class={index < now ? "done" : ""} aria-current={index === now ? "step" : undefined}>
          {name}
        </li>
      ))}
    </ol>
  );
}
