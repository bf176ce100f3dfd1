import type { VNode } from "preact";
import type { Coverage, Dossier } from "../../contracts/discussion.js";
import type { Question } from "../../contracts/questions.js";
import { Badge, Words } from "../parts/text.js";
import { isUnchosen } from "../questions/standing.js";
import { hrefOf } from "../session/route.js";
import { counted, nameOf, type Tone, writtenIn } from "../words.js";

/** What the owner would be accepting without having decided it. */
export function Attention({ dossier }: { dossier: Dossier }): VNode | null {
  const { attention, questions, discussion } = dossier;
  const named = (ids: string[]): Question[] => questions.filter(({ id }) => ids.includes(id));
  const open = questions.filter(({ id, status }) => status === "open" && !attention.probably_answered.includes(id));
  const unchosen = questions.filter(({ resolution }) => isUnchosen(resolution));
  const groups = [
    { title: "Important, and left for later", items: named(attention.deferred_blockers), shown: true },
    {
      title: "Probably answered by the sources, but not by you",
      items: named(attention.probably_answered),
      shown: true,
    },
    {
      title: "Taken to be the same as a question you settled",
      items: named(attention.merged_into_settled),
      shown: true,
    },
    { title: "Assumed automatically; no person chose", items: unchosen, shown: false },
    { title: "Optional, and still open", items: open, shown: false },
  ].filter(({ items }) => items.length > 0);
  if (groups.length === 0 && discussion.model_took_part) return null;
  return (
    <section class="notice asks">
      <h2>{discussion.confirmation === "owner" ? "Worth knowing" : "Before you confirm"}</h2>
      {!discussion.model_took_part && <p>No AI model took part. Fixed rules checked the brief, and they find less.</p>}
      {groups.map(({ title, items, shown }) => (
        <details key={title} open={shown && items.length <= 3}>
          <summary>
            {title} ({items.length})
          </summary>
          <ul class="plain-list">
            {items.map(({ id, question }) => (
              <li key={id}>
                <a href={hrefOf(discussion.id, "questions", id)} {...writtenIn(question)}>
                  {question}
                </a>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </section>
  );
}

const verdictWords = new Map<string, [string, Tone]>([
  ["signed", ["Signed", "good"]],
  ["blocked", ["Would not sign", "bad"]],
  ["overruled", ["Overruled", "asks"]],
  ["absent", ["Absent", "bad"]],
  ["failed", ["Could not finish", "bad"]],
  ["excused", ["Excused", "asks"]],
  ["waiting", ["Not yet", "calm"]],
  ["working", ["Checking", "busy"]],
]);

export function Signatures({ dossier }: { dossier: Dossier }): VNode {
  return (
    <section class="card">
      <h2>Signatures</h2>
      <ul class="rows">
        {dossier.discussion.members.map(({ id, state, cause }) => {
          const verdict = dossier.verdicts.find(({ member_id }) => member_id === id);
          const wrote = !verdict && id === dossier.panel.synthesizer;
          const known = wrote ? undefined : verdictWords.get(verdict?.verdict ?? state);
          const [text, tone] = known ?? [wrote ? "Wrote it" : "Not asked to sign", "calm"];
          return (
            <li key={id} class="seat">
              <strong>{nameOf(id)}</strong>
              <Badge tone={tone}>{text}</Badge>
              <Words class="quiet" text={verdict?.summary ?? cause ?? ""} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function Disagreements({ dossier: { dissent } }: { dossier: Dossier }): VNode {
  return (
    <section class="card">
      <h2>Disagreements</h2>
      {dissent.length === 0 && <p class="quiet">None was recorded.</p>}
      <ul class="rows">
        {dissent.map(({ id, member_id, against, claim, reason, response, handling }) => (
          <li key={id} class="stack tight">
            <strong>
              {nameOf(member_id)}
              {against && `, against ${nameOf(against)}`}
            </strong>
            <Words text={claim} />
            <Words class="quiet" text={reason === claim ? "" : reason} />
            <Words class="quiet" text={response && `The reply: ${response}`} />
            <Words class="quiet" text={handling && `What was done: ${handling}`} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export const coverageWords: Record<Coverage["status"], [string, Tone]> = {
  covered: ["Covered", "good"],
  background: ["Background", "calm"],
  deferred: ["Left for later", "asks"],
  out_of_scope: ["Out of scope", "asks"],
};

export function coverageInWords(coverage: Coverage[]): string {
  const parts = Object.entries(coverageWords).flatMap(([status, [words]]) => {
    const count = coverage.filter((row) => row.status === status).length;
    return count > 0 ? [`${count} ${words.toLowerCase()}`] : [];
  });
  return `The brief has ${counted(coverage.length, "passage")}: ${parts.join(", ")}.`;
}
