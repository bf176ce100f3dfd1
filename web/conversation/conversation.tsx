import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BRIEF } from "../../contracts/sources.js";
import { useGrowing, useLoaded } from "../live/loaded.js";
import type { Live } from "../live/watch.js";
import { Loading } from "../parts/empty.js";
import { Markdown } from "../parts/markdown.js";
import { Badge } from "../parts/text.js";
import { namesOf } from "../words.js";
import { Composer } from "./composer.js";
import { Said } from "./message.js";

function Topic({ live }: { live: Live }): VNode | null {
  const { id, title } = live.discussion;
  const { value } = useLoaded(id, () => live.ask((client) => client.source(id, BRIEF)));
  if (!value || value.text.trim() === title) return null;
  return (
    <details class="card" open={value.text.length < 600}>
      <summary>The topic</summary>
      <Markdown text={value.text} under={2} />
    </details>
  );
}

export function Conversation({ live }: { live: Live }): VNode {
  const { id, version, format, members, status } = live.discussion;
  const { value: messages, error } = useGrowing(version, async (after) => {
    const page = await live.ask((client) => client.messages(id, { after }));
    return { ...page, items: page.messages };
  });

  // New messages are followed only for a reader who was at the end already.
  const atEnd = scrollY > 0 && innerHeight + scrollY >= document.documentElement.scrollHeight - 80;
  const count = useRef(0);
  useLayoutEffect(() => {
    if (atEnd && messages && messages.length > count.current) scrollTo(0, document.documentElement.scrollHeight);
    count.current = messages?.length ?? 0;
  });

  if (!messages) return <Loading error={error} />;
  const busy = members.filter(({ state, turn }) => {
    return (state === "working" || state === "waiting") && (format !== "review" || turn === "message");
  });
  return (
    <div class="stack narrow">
      <h2 class="unseen">Conversation</h2>
      {format !== "review" && <Topic live={live} />}
      <div class="stack" role="log" aria-label="Messages">
        {messages.map((message) => (
          <Said key={message.id} message={message} members={members} />
        ))}
      </div>
      {busy.length > 0 && status !== "paused" && (
        <p role="status">
          <Badge tone="busy">Waiting for {namesOf(busy.map((member) => member.id))}</Badge>
        </p>
      )}
      <Composer live={live} />
    </div>
  );
}
