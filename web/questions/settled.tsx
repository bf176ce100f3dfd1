import type { VNode } from "preact";
import type { Question, Resolution } from "../../contracts/questions.js";
import type { Live } from "../live/watch.js";
import { Badge, Words } from "../parts/text.js";
import { type Draft, draftKey, saveDraft } from "../session/drafts.js";
import { hrefOf } from "../session/route.js";
import { nameOf, resolutionWords } from "../words.js";
import { Quotes } from "./grounds.js";
import { send } from "./outbox.js";
import { basisOf, isUnchosen, survivorOf } from "./standing.js";

function origin(resolution: Resolution): string {
  const { via, by, delegated } = resolution;
  if (isUnchosen(resolution)) return "the recommendation was taken automatically; no person chose it";
  if (via === "carried_forward") return "kept from an earlier version";
  if (via === "answers_file") return "from the answers file";
  if (via === "new_text") return "by a change to the brief";
  if (via === "cross_review") return `found by ${nameOf(by)}`;
  return `by ${by}${delegated ? ", for the owner" : ""}`;
}

export function Settlement({ resolution }: { resolution: Resolution }): VNode {
  const decided = resolution.resolution === "answered" || resolution.resolution === "evidence";
  return (
    <div class="settlement">
      <Words text={resolution.answer} />
      <Quotes evidence={resolution.evidence} />
      <p class="quiet">
        <Badge tone={decided ? "good" : "calm"}>{resolutionWords[resolution.resolution]}</Badge> {origin(resolution)}
      </p>
    </div>
  );
}

/** Nothing is overwritten and nothing typed is lost: the owner sees both, and chooses. */
export function Overtaken({ live, question, draft }: { live: Live; question: Question; draft: Draft }): VNode {
  const { id, channel } = live.discussion;
  const key = draftKey(channel, question.id);
  const survivor = survivorOf(question, live.questions);
  const merged = survivor !== question;
  const replace = (): void => send(key, { ...draft, basis: basisOf(question) });
  const move = (): void => {
    const { resolution, answer } = draft;
    saveDraft(draftKey(channel, survivor.id), { resolution, answer, basis: basisOf(survivor), sent: false });
    saveDraft(key, null);
    location.hash = hrefOf(id, "questions", survivor.id);
  };
  return (
    <div class="notice asks" role="alert">
      <h4>{merged ? "This question was joined with another" : "Someone else answered first"}</h4>
      <div class="pair">
        <div>
          <h5>{merged ? "The other question" : "Their answer"}</h5>
          {merged ? (
            <Words text={survivor.question} />
          ) : (
            question.resolution && <Settlement resolution={question.resolution} />
          )}
        </div>
        <div>
          <h5>Yours, not recorded</h5>
          {draft.resolution !== "answered" && <p class="quiet">{resolutionWords[draft.resolution]}</p>}
          <Words text={draft.answer} />
        </div>
      </div>
      <div class="row">
        <button type="button" onClick={() => saveDraft(key, null)}>
          {merged ? "Discard mine" : "Keep theirs"}
        </button>
        <button type="button" onClick={merged ? move : replace}>
          {merged ? "Take mine to that question" : "Replace it with mine"}
        </button>
      </div>
    </div>
  );
}
