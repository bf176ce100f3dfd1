import type { VNode } from "preact";
import type { Question } from "../../contracts/questions.js";
import type { Live } from "../live/watch.js";
import { Empty } from "../parts/empty.js";
import { type Standing, standingIn, standingWords } from "../questions/standing.js";
import { hrefOf } from "../session/route.js";
import { writtenIn } from "../words.js";
import { linkedGroups, type Station } from "./layout.js";

const ROW = 52;
const LANE = 24;
const GUTTER = 120;
const order: Standing[] = ["yours", "waiting", "checking", "settled", "set_aside", "merged"];
/** So that colour is not the only sign. */
const signs: Record<Standing, string> = {
  yours: "?",
  waiting: "",
  checking: "…",
  settled: "✓",
  set_aside: "–",
  merged: "=",
};

function Dot({ standing }: { standing: Standing }): VNode {
  return (
    <span class={`dot ${standing}`} aria-hidden="true">
      {signs[standing]}
    </span>
  );
}

interface StopProps {
  live: Live;
  question: Question;
  /** Pixels before the dot, and those to leave clear after it. */
  indent?: number;
  clearance?: number;
}

function Stop({ live, question, indent = 0, clearance = 0 }: StopProps): VNode {
  const standing = standingIn(question, live.discussion.questions);
  return (
    <li style={{ height: `${ROW}px`, paddingLeft: `${indent}px` }}>
      <a class="stop" href={hrefOf(live.discussion.id, "questions", question.id)} title={question.question}>
        <Dot standing={standing} />
        <span class="unseen">{standingWords[standing]}: </span>
        <span class="two-lines" style={{ marginLeft: `${clearance}px` }} {...writtenIn(question.question)}>
          {question.question}
        </span>
      </a>
    </li>
  );
}

function Railway({ live, stations }: { live: Live; stations: Station[] }): VNode {
  const step = Math.min(LANE, GUTTER / Math.max(1, ...stations.map(({ lane }) => lane)));
  const x = ({ lane }: Station): number => lane * step + LANE / 2;
  const y = ({ row }: Station): number => (row + 0.5) * ROW;
  const track = (from: Station, to: Station): string => {
    const bend = Math.min(10, step);
    return `M${x(from)} ${y(from)}V${y(to) - bend}q0 ${bend} ${bend} ${bend}H${x(to)}`;
  };
  return (
    <div class="card">
      <div class="railway">
        <svg width={GUTTER + LANE} height={stations.length * ROW} aria-hidden="true">
          {stations.flatMap((to) =>
            to.from.map((from) => (
              <path key={`${from.row} ${to.row}`} class={to.question.status} d={track(from, to)} />
            )),
          )}
        </svg>
        <ul>
          {stations.map(({ question, lane, reach }) => (
            <Stop
              key={question.id}
              live={live}
              question={question}
              indent={lane * step}
              clearance={(reach - lane) * step}
            />
          ))}
        </ul>
      </div>
    </div>
  );
}

export function QuestionMap({ live }: { live: Live }): VNode {
  const standing = (question: Question): Standing => standingIn(question, live.discussion.questions);
  const { questions } = live;
  if (questions.length === 0) {
    return (
      <Empty title="No questions to draw">
        <p>Questions appear here once every reviewer has read the brief alone.</p>
      </Empty>
    );
  }
  const groups = linkedGroups(questions);
  const linked = groups.filter((group) => group.length > 1).sort((a, b) => b.length - a.length);
  const alone = groups
    .flatMap((group) => (group.length === 1 ? group.map(({ question }) => question) : []))
    .sort((a, b) => order.indexOf(standing(a)) - order.indexOf(standing(b)));
  const counts = order
    .map((kind) => ({ kind, count: questions.filter((question) => standing(question) === kind).length }))
    .filter(({ count }) => count > 0);

  return (
    <>
      <div class="card stack">
        <div class="bar" aria-hidden="true">
          {counts.map(({ kind, count }) => (
            <span key={kind} class={kind} style={{ flexGrow: count }} />
          ))}
        </div>
        <ul class="legend">
          {counts.map(({ kind, count }) => (
            <li key={kind}>
              <Dot standing={kind} /> {standingWords[kind]} <strong>{count}</strong>
            </li>
          ))}
        </ul>
      </div>
      {linked.length > 0 && (
        <section>
          <h2>Questions that hang together</h2>
          <p class="quiet">
            A line leads from a question to those that wait for its answer. A dotted line leads to a duplicate.
          </p>
          <div class="railways">
            {linked.map((stations) => (
              <Railway key={stations[0]?.question.id} live={live} stations={stations} />
            ))}
          </div>
        </section>
      )}
      {alone.length > 0 && (
        <section>
          <h2>Questions that stand alone</h2>
          <ul class="card alone">
            {alone.map((question) => (
              <Stop key={question.id} live={live} question={question} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
