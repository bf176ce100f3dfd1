import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../../contracts/questions.js";
import type { Live } from "../live/watch.js";
import { Badge, Words } from "../parts/text.js";
import { useCell } from "../session/cell.js";
import { answerDrafts, draftKey, saveDraft } from "../session/drafts.js";
import { hrefOf } from "../session/route.js";
import { namesOf, priorityWords, writtenIn } from "../words.js";
import { Answering } from "./answering.js";
import { Excerpt } from "./excerpt.js";
import { Findings, Reopened } from "./grounds.js";
import { Overtaken, Settlement } from "./settled.js";
import { awaitedBy, basisOf, isOvertaken, standingIn, survivorOf } from "./standing.js";

interface Props {
  live: Live;
  question: Question;
  onGiven?(): void;
}

/** Keys work only inside the card that has the focus, so none can answer a question that the owner is not on. */
function pressKey(event: KeyboardEvent, card: HTMLElement): void {
  if (event.target instanceof HTMLTextAreaElement || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat || !/^[a-z1-9]$/i.test(event.key)) return;
  const button = card.querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}

function Links({ live, lead, questions }: { live: Live; lead: string; questions: Question[] }): VNode {
  return (
    <div class="quiet">
      <p>{lead}</p>
      {questions.map(({ id, question }) => (
        <p key={id}>
          <a href={hrefOf(live.discussion.id, "questions", id)} {...writtenIn(question)}>
            {question}
          </a>
        </p>
      ))}
    </div>
  );
}

function NotYet({ live, question }: Props): VNode {
  const { questions, discussion } = live;
  if (question.status === "merged") {
    return <Links live={live} lead="It asks the same as:" questions={[survivorOf(question, questions)]} />;
  }
  if (discussion.status === "closed") return <p class="quiet">This was still open when the review ended.</p>;
  const first = awaitedBy(question, questions);
  if (first.length > 0) return <Links live={live} lead="It waits for the answer to:" questions={first} />;
  return <p class="quiet">The reviewers are still working on this one. It comes to you only if it has to.</p>;
}

export function QuestionCard({ live, question, onGiven }: Props): VNode {
  const { discussion } = live;
  const key = draftKey(discussion.channel, question.id);
  const draft = useCell(answerDrafts)[key];
  const [amendedFrom, setAmendedFrom] = useState<string | null>(null);
  const basis = basisOf(question);
  const changeable = discussion.status !== "closed";
  const overtaken = isOvertaken(question, draft) ? draft : null;
  const settled = question.status === "resolved" ? question.resolution : null;
  const amending = settled !== null && changeable && (amendedFrom === basis || draft?.basis === basis);
  // A signed review has no frontier, and what it left open can still be answered.
  const late =
    discussion.status === "signed" && question.status === "open" && awaitedBy(question, live.questions).length === 0;
  const asking = amending || late || (changeable && standingIn(question, discussion.questions) === "yours");
  const brief = !asking && question.status !== "open";

  return (
    <article
      id={question.id}
      class={`card question ${brief ? "brief" : ""}`}
      tabIndex={-1}
      aria-labelledby={`${question.id}-text`}
      onKeyDown={(event) => pressKey(event, event.currentTarget)}
    >
      <div class="asked">
        {!brief && (
          <p class="quiet">
            <Badge tone={question.blocking ? "asks" : "calm"}>
              {question.blocking || settled ? priorityWords[question.priority] : "Optional"}
            </Badge>
            {question.asked_by.length > 0 && ` Asked by ${namesOf(question.asked_by)}`}
          </p>
        )}
        <h3 id={`${question.id}-text`} class="words" {...writtenIn(question.question)}>
          {question.question}
        </h3>
        {!brief && <Words class="why" text={question.why_it_matters} />}
      </div>
      {!brief && question.reopened && !settled && <Reopened live={live} reopening={question.reopened} />}
      {!brief && (question.anchors.length > 0 || question.reviews.length > 0) && (
        <div class="grounds">
          {question.anchors.map((anchor) => (
            <Excerpt key={`${anchor.source} ${anchor.start_line} ${anchor.quote}`} live={live} anchor={anchor} />
          ))}
          <Findings question={question} />
        </div>
      )}
      <div class="reply">
        {overtaken && <Overtaken live={live} question={question} draft={overtaken} />}
        {!overtaken && settled && <Settlement resolution={settled} />}
        {!overtaken && !settled && !asking && <NotYet live={live} question={question} />}
        {asking && discussion.artifact && (
          <p class="quiet">The PRD is written already. A new answer has it written and signed again.</p>
        )}
        {asking && (
          <Answering
            question={question}
            draftKey={key}
            draft={draft}
            onGiven={() => {
              setAmendedFrom(null);
              onGiven?.();
            }}
          />
        )}
        {!overtaken && settled && changeable && (
          <button
            type="button"
            class="link"
            onClick={() => {
              if (amending) saveDraft(key, null);
              setAmendedFrom(amending ? null : basis);
            }}
          >
            {amending ? "Leave it as it is" : "Change"}
          </button>
        )}
      </div>
    </article>
  );
}
