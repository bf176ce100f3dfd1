import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Discussion } from "../../contracts/discussion.js";
import type { Question } from "../../contracts/questions.js";
import type { Live } from "../live/watch.js";
import { Empty } from "../parts/empty.js";
import { useCell } from "../session/cell.js";
import { answerDrafts, draftKey } from "../session/drafts.js";
import { hrefOf } from "../session/route.js";
import { counted } from "../words.js";
import { BATCH_SIZE, useBatch } from "./batch.js";
import { QuestionCard } from "./card.js";
import { basisOf, isOvertaken } from "./standing.js";

function NothingToAnswer({ discussion }: { discussion: Discussion }): VNode {
  const { id, status, outcome, awaiting_confirmation } = discussion;
  if (awaiting_confirmation || status === "signed") {
    return (
      <Empty title={awaiting_confirmation ? "The PRD is ready for you" : "The PRD is signed off"}>
        <p>The PRD (product requirements document) brings together the brief and your answers.</p>
        <a class="button primary" href={hrefOf(id, "prd")}>
          Read the PRD
        </a>
      </Empty>
    );
  }
  if (outcome) return <Empty title="This review has ended" />;
  return (
    <Empty title="No questions for you right now">
      {status === "running" && <p>The panel is working. This page updates by itself, and you can safely close it.</p>}
      <a href={hrefOf(id, "progress")}>See the progress</a>
    </Empty>
  );
}

function Folded({ live, title, questions }: { live: Live; title: string; questions: Question[] }): VNode | null {
  const [open, setOpen] = useState(false);
  if (questions.length === 0) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} ({questions.length})
      </summary>
      <div class="stack">
        {open && questions.map((question) => <QuestionCard key={question.id} live={live} question={question} />)}
      </div>
    </details>
  );
}

function tally(frontier: Question[]): string {
  const needed = frontier.filter(({ blocking }) => blocking).length;
  const optional = frontier.length - needed;
  if (needed === 0) return `${counted(optional, "optional question")}`;
  return `${counted(needed, "question needs", "questions need")} your answer${optional ? `, ${optional} optional` : ""}`;
}

function Frontier({ live }: { live: Live }): VNode {
  const { discussion, questions } = live;
  const frontier = discussion.status === "closed" ? [] : discussion.questions;
  const drafts = useCell(answerDrafts);
  const batch = useBatch(frontier);
  const inBatch = batch.ids.flatMap((id) => questions.find((question) => question.id === id) ?? []);
  const others = questions.filter(({ id }) => !batch.ids.includes(id));
  const unfinished = others.filter((question) => {
    return isOvertaken(question, drafts[draftKey(discussion.channel, question.id)]);
  });
  const elsewhere = others.filter((question) => !unfinished.includes(question));

  // The focus moves on only after the owner's own step: never because someone else answered.
  const awaited = useRef<{ id: string; basis: string } | "arrival" | "skip" | null>("arrival");
  useLayoutEffect(() => {
    const step = awaited.current;
    if (step === null) return;
    const given = typeof step === "string" ? undefined : questions.find(({ id }) => id === step.id);
    if (given && typeof step !== "string") {
      const draft = drafts[draftKey(discussion.channel, given.id)];
      if (draft && !draft.sent) awaited.current = null;
      if (draft || basisOf(given) === step.basis) return;
    }
    awaited.current = null;
    if (document.activeElement instanceof HTMLTextAreaElement) return;
    const open = (id: string): boolean => frontier.some((question) => question.id === id);
    const next = batch.ids.slice(batch.ids.indexOf(given?.id ?? "") + 1).find(open) ?? batch.ids.find(open);
    const card = document.getElementById(next ?? "");
    card?.focus({ preventScroll: true });
    if (step !== "arrival") card?.scrollIntoView({ block: "start" });
  });

  return (
    <>
      {frontier.length > 0 && (
        <div class="heading">
          <h2>{tally(frontier)}</h2>
          {discussion.awaiting_confirmation ? (
            <a class="button primary" href={hrefOf(discussion.id, "prd")}>
              Read the PRD
            </a>
          ) : (
            batch.rest > 0 && <p class="quiet">Five at a time, the most important first</p>
          )}
        </div>
      )}
      {frontier.length === 0 && <NothingToAnswer discussion={discussion} />}
      {[...unfinished, ...inBatch].map((question) => (
        <QuestionCard
          key={question.id}
          live={live}
          question={question}
          onGiven={() => {
            awaited.current = { id: question.id, basis: basisOf(question) };
          }}
        />
      ))}
      {batch.rest > 0 && (
        <button
          type="button"
          onClick={() => {
            awaited.current = "skip";
            batch.skip();
          }}
        >
          Show the next {Math.min(BATCH_SIZE, batch.rest)} ({batch.rest} more waiting)
        </button>
      )}
      <Folded
        live={live}
        title={discussion.outcome ? "Left open" : "Not ready for you yet"}
        questions={elsewhere.filter(({ id, status }) => status === "open" && !frontier.some((one) => one.id === id))}
      />
      <Folded live={live} title="Settled" questions={elsewhere.filter(({ status }) => status === "resolved")} />
    </>
  );
}

export function Questions({ live, only }: { live: Live; only: string | null }): VNode {
  const question = live.questions.find(({ id }) => id === only);
  if (!question) return <Frontier live={live} />;
  return (
    <>
      <div class="heading">
        <h2>One question</h2>
        <a href={hrefOf(live.discussion.id, "questions")}>All questions</a>
      </div>
      <QuestionCard key={question.id} live={live} question={question} />
    </>
  );
}
