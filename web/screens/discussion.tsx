import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Discussion } from "../../contracts/discussion.js";
import { Refusal } from "../../contracts/refusal.js";
import { Conversation } from "../conversation/conversation.js";
import { type Live, useWatch } from "../live/watch.js";
import { QuestionMap } from "../map/map.js";
import { Empty, Loading } from "../parts/empty.js";
import { Badge, useTitle } from "../parts/text.js";
import { Prd } from "../prd/prd.js";
import { Notices } from "../progress/notices.js";
import { Progress } from "../progress/progress.js";
import { Steps } from "../progress/steps.js";
import { useOutbox } from "../questions/outbox.js";
import { Questions } from "../questions/questions.js";
import { hrefOf, isStillAt, type Place, redirect, type Tab } from "../session/route.js";
import { formatWords, standingOf, titleOf, writtenIn } from "../words.js";
import { SignIn } from "./sign-in.js";

const tabWords: Record<Tab, string> = {
  questions: "Questions",
  prd: "PRD",
  conversation: "Conversation",
  map: "Map",
  progress: "Progress",
};

function tabsOf({ format }: Discussion): Tab[] {
  return format === "review" ? ["questions", "prd", "conversation", "map", "progress"] : ["conversation", "progress"];
}

function firstTab({ format, awaiting_confirmation, status }: Discussion): Tab {
  if (format !== "review") return "conversation";
  return awaiting_confirmation || status === "signed" ? "prd" : "questions";
}

function Tabs({ discussion, current }: { discussion: Discussion; current: Tab }): VNode {
  const waiting: Partial<Record<Tab, number>> = {
    questions: discussion.outcome ? 0 : discussion.questions.length,
    prd: Number(discussion.awaiting_confirmation),
  };
  return (
    <nav class="tabs" aria-label="Parts of this discussion">
      {tabsOf(discussion).map((tab) => (
        <a key={tab} href={hrefOf(discussion.id, tab)} aria-current={tab === current ? "page" : undefined}>
          {tab === "conversation" && discussion.format === "review" ? "Ask" : tabWords[tab]}
          {Boolean(waiting[tab]) && <span class="count">{waiting[tab]}</span>}
        </a>
      ))}
    </nav>
  );
}

function Opened({ live, place, offline }: { live: Live; place: Place; offline: boolean }): VNode {
  const { discussion } = live;
  const tab = tabsOf(discussion).find((one) => one === place.tab) ?? firstTab(discussion);
  const { text, tone } = standingOf(discussion);
  const title = titleOf(discussion);
  useTitle(title);
  useOutbox(live);
  // Pinned, so that the page does not change tabs under the reader when the discussion moves on.
  useEffect(() => {
    if (place.tab !== tab && isStillAt(place)) redirect(hrefOf(place.ref ?? discussion.id, tab));
  }, [place, tab, discussion.id]);

  return (
    <div class="stack">
      <div class="heading">
        <div>
          <p class="quiet">
            {formatWords[discussion.format]} · {discussion.channel}
            {Boolean(discussion.conversation?.round) && ` · round ${discussion.conversation?.round}`}
            {discussion.brief.revision > 1 &&
              discussion.format === "review" &&
              ` · version ${discussion.brief.revision}`}
          </p>
          <h1 {...writtenIn(title)}>{title}</h1>
        </div>
        <p role="status">
          <Badge tone={tone}>{text}</Badge>
        </p>
      </div>
      {discussion.format === "review" && <Steps discussion={discussion} />}
      <Notices live={live} />
      <Tabs discussion={discussion} current={tab} />
      {tab === "questions" && <Questions live={live} only={place.question} />}
      {tab === "prd" && live.dossier && <Prd live={live} dossier={live.dossier} />}
      {tab === "conversation" && <Conversation live={live} />}
      {tab === "map" && <QuestionMap live={live} />}
      {tab === "progress" && <Progress live={live} />}
      {offline && (
        <p class="offline" role="alert">
          No connection. What you type is kept on this device, and the page will catch up by itself.
        </p>
      )}
    </div>
  );
}

export function DiscussionScreen({ reference, place }: { reference: string; place: Place }): VNode {
  const { live, offline, refusal } = useWatch(reference);
  if (refusal instanceof Refusal && refusal.code === "unauthenticated") return <SignIn expired />;
  if (refusal) {
    return (
      <Empty title="This discussion cannot be opened" level="h1">
        <p>It does not exist, or the link that you came in with is for another one. Ask your team for a link to it.</p>
        <a class="button" href="#/">
          Go to the inbox
        </a>
      </Empty>
    );
  }
  if (!live) return <Loading error={offline ? "The server cannot be reached. Trying again…" : null} />;
  return <Opened live={live} place={place} offline={offline} />;
}
