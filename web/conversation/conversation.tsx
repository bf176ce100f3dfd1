import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BRIEF } from "../../contracts/sources.js";
import { useGrowing, useLoaded } from "../live/loaded.js";
import type { Live } from "../live/watch.js";
import { Loading } from "../parts/empty.js";
import { Markdown } from "../parts/markdown.js";
import { Badge } from "../parts/text.js";
import { namesOf } from "../words.js";
import { Actions } from "./actions.js";
import { Composer } from "./composer.js";
import { Said, speakerOf } from "./message.js";
import { Asks, Ending } from "./standing.js";

function Topic({ live, opening }: { live: Live; opening?: string }): VNode | null {
  const { id, title } = live.discussion;
  const { value } = useLoaded(id, () => live.ask((client) => client.source(id, BRIEF)));
  if (!value || [title, opening?.trim()].includes(value.text.trim())) return null;
  return (
    <details class="card" open={value.text.length < 600}>
      <summary>The topic</summary>
      <Markdown text={value.text} under={2} />
    </details>
  );
}

export function Conversation({ live }: { live: Live }): VNode {
  const { id, version, format, members, status, conversation } = live.discussion;
  const { value: messages, error } = useGrowing(version, async (after) => {
    const page = await live.ask((client) => client.messages(id, { after }));
    return { ...page, items: page.messages };
  });

  // New messages are followed only for a reader who could see the end of the last one, and is not typing.
  const log = useRef<HTMLDivElement>(null);
  const toEnd = (): void => log.current?.lastElementChild?.scrollIntoView({ block: "start" });
  const bottom = log.current?.getBoundingClientRect().bottom ?? Infinity;
  const follows = bottom <= innerHeight && !(document.activeElement instanceof HTMLTextAreaElement);
  const count = useRef(0);
  useLayoutEffect(() => {
    const first = log.current?.children[count.current];
    if (follows) first?.scrollIntoView({ block: "nearest" });
    count.current = messages?.length ?? 0;
  });

  if (!messages) return <Loading error={error} />;
  const busy = members.filter(({ state, turn }) => {
    return (state === "working" || state === "waiting") && (format !== "review" || turn === "message");
  });
  const speakers = [...new Set(messages.map(speakerOf))];
  const retracted = new Set(messages.flatMap(({ details }) => details.retracts ?? []));
  // A limit or a relay is met with an action, and anything else with a message.
  const steerFirst = conversation && ["limit", "relay"].includes(conversation.asks?.kind ?? "");
  return (
    <div class="stack narrow">
      <h2 class="unseen">Conversation</h2>
      {format !== "review" && <Topic live={live} opening={messages[0]?.text} />}
      {messages.length > 3 && (
        <button type="button" class="link" onClick={toEnd}>
          Go to the latest
        </button>
      )}
      <div ref={log} class="stack" role="log" aria-label="Messages">
        {messages.map((message) =>
          retracted.has(message.id) ? (
            <details key={message.id} class="quiet">
              <summary>Retracted: {speakerOf(message)}</summary>
              <Said message={message} speakers={speakers} />
            </details>
          ) : (
            <Said key={message.id} message={message} speakers={speakers} />
          ),
        )}
      </div>
      {busy.length > 0 && status !== "paused" && (
        <p role="status">
          <Badge tone="busy">Waiting for {namesOf(busy.map((member) => member.id))}</Badge>
        </p>
      )}
      {conversation && <Ending conversation={conversation} told={messages.at(-1)?.kind === "conclusion"} />}
      {conversation?.asks && <Asks key={conversation.asks.text} asks={conversation.asks} />}
      {steerFirst && <Actions live={live} conversation={conversation} />}
      <Composer live={live} />
      {conversation && !steerFirst && <Actions live={live} conversation={conversation} />}
    </div>
  );
}
