import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useGrowing } from "../live/loaded.js";
import type { Live } from "../live/watch.js";
import { Loading } from "../parts/empty.js";
import { Words } from "../parts/text.js";
import { momentOf } from "../words.js";
import { type Moment, momentsOf } from "./sentences.js";

function Told({ moment: { headline, sentences } }: { moment: Moment }): VNode {
  const lines = sentences.map(({ text, detail }) => (
    <div key={`${text} ${detail}`}>
      <Words text={text} />
      <Words class="quiet" text={detail ?? ""} />
    </div>
  ));
  if (sentences.length === 1) return <div>{lines}</div>;
  return (
    <details>
      <summary>{headline}</summary>
      <div class="stack tight">{lines}</div>
    </details>
  );
}

export function Timeline({ live }: { live: Live }): VNode {
  const { id, version } = live.discussion;
  const { value, error } = useGrowing(version, async (after) => {
    const page = await live.ask((client) => client.events(id, { after, limit: 1000 }));
    return { ...page, items: page.events };
  });
  const moments = useMemo(() => {
    const texts = new Map(live.questions.map((question) => [question.id, question.question]));
    return value && momentsOf(value, (question) => texts.get(question) ?? "a question").reverse();
  }, [value, live.questions]);
  if (!moments) return <Loading error={error} />;
  return (
    <ol class="timeline">
      {moments.map((moment) => (
        <li key={moment.version} class={moment.sentences[0].tone}>
          <Told moment={moment} />
          <time class="quiet" dateTime={moment.at}>
            {momentOf(moment.at)}
          </time>
        </li>
      ))}
    </ol>
  );
}
