import type { VNode } from "preact";
import type { Coverage } from "../../contracts/discussion.js";
import { BRIEF } from "../../contracts/sources.js";
import { useLoaded } from "../live/loaded.js";
import type { Live } from "../live/watch.js";
import { Loading } from "../parts/empty.js";
import { Badge, Words } from "../parts/text.js";
import { unmarked } from "../questions/excerpt.js";
import { hrefOf } from "../session/route.js";
import { coverageInWords, coverageWords } from "./standing.js";

/** Every passage of the brief, with what became of it. Those that were left out come first. */
export function CoverageList({ live, coverage }: { live: Live; coverage: Coverage[] }): VNode {
  const { id } = live.discussion;
  const { value, error } = useLoaded(id, () => live.ask((client) => client.source(id, BRIEF)));
  if (!value) return <Loading error={error} />;
  const texts = new Map(value.requirements.map((requirement) => [requirement.id, requirement.text]));
  const kept = ({ status }: Coverage): number => Number(status === "covered" || status === "background");
  return (
    <>
      <p>{coverageInWords(coverage)}</p>
      <ul class="rows">
        {coverage
          .toSorted((a, b) => kept(a) - kept(b))
          .map(({ requirement_id, status, prd_refs, question_id, quote }) => (
            <li key={requirement_id} class="stack tight">
              <p class="quiet">
                <Badge tone={coverageWords[status][1]}>{coverageWords[status][0]}</Badge> {requirement_id}
                {prd_refs.length > 0 && ` · see ${prd_refs.join(", ")}`}
                {question_id && " · "}
                {question_id && <a href={hrefOf(id, "questions", question_id)}>the decision</a>}
              </p>
              <Words text={unmarked(texts.get(requirement_id) ?? "")} />
              <Words class="quiet" text={quote ? `Because the brief says: “${quote}”` : ""} />
            </li>
          ))}
      </ul>
    </>
  );
}
