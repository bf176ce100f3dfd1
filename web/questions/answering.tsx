import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../../contracts/questions.js";
import { Problem } from "../parts/empty.js";
import { Badge } from "../parts/text.js";
import { TextBox } from "../parts/text-box.js";
import { type Choice, type Draft, saveDraft } from "../session/drafts.js";
import { writtenIn } from "../words.js";
import { offersOf, type Way, ways } from "./choices.js";
import { send } from "./outbox.js";
import { basisOf } from "./standing.js";

interface Props {
  question: Question;
  draftKey: string;
  draft: Draft | undefined;
  /** Called when the owner has given an answer, before the server has it. */
  onGiven(): void;
}

export function Answering({ question, draftKey, draft, onGiven }: Props): VNode {
  const [opened, setOpened] = useState(false);
  const basis = basisOf(question);
  const offers = offersOf(question);
  const typed = draft && !draft.tapped ? draft : undefined;
  const way = ways.find(({ resolution }) => resolution === typed?.resolution);
  const sending = draft?.sent ?? false;

  const give = (choice: Choice): void => {
    if (sending) return;
    onGiven();
    send(draftKey, { ...choice, basis });
  };
  const open = ({ resolution }: Way): void => {
    if (sending) return;
    const suggested = resolution === "assumption" ? (offers.find((one) => one.recommended)?.label ?? "") : "";
    const untouched = !typed || offers.some(({ label }) => label === typed.answer);
    setOpened(true);
    saveDraft(draftKey, { resolution, answer: untouched ? suggested : typed.answer, basis, sent: false });
  };
  const backToCard = (): void => document.getElementById(question.id)?.focus({ preventScroll: true });

  return (
    <div class="answering" aria-busy={sending}>
      {offers.map(({ label, description, recommended, choice }, index) => (
        <button
          key={choice.option_id ?? label}
          type="button"
          class={`offer ${recommended ? "recommended" : ""} ${sending && draft?.answer === choice.answer ? "chosen" : ""}`}
          aria-keyshortcuts={index < 9 ? String(index + 1) : undefined}
          aria-disabled={sending}
          // The second click of a double click would land on the next question.
          onClick={(event) => event.detail > 1 || give({ ...choice, tapped: true })}
        >
          {index < 9 && <kbd>{index + 1}</kbd>}
          <span {...writtenIn(label)}>
            <strong>{label}</strong>
            {description && <span class="quiet">{description}</span>}
          </span>
          {recommended && <Badge tone="good">Recommended</Badge>}
        </button>
      ))}
      <div class="ways">
        {ways.map((one) => (
          <button
            key={one.key}
            type="button"
            aria-keyshortcuts={one.key}
            aria-expanded={one === way}
            onClick={() => open(one)}
          >
            {one.button}
          </button>
        ))}
      </div>
      {way && typed && (
        <TextBox
          key={way.key}
          label={way.label}
          hint={way.hint}
          text={typed.answer}
          eager={opened}
          locked={sending}
          onText={(answer) => saveDraft(draftKey, { resolution: way.resolution, answer, basis, sent: false })}
          onSend={() => (way.needsText && !typed.answer.trim()) || give(typed)}
          onEscape={backToCard}
        >
          <button type="submit" class="primary" disabled={way.needsText && !typed.answer.trim()}>
            {way.submit}
          </button>
          {!sending && (
            <button
              type="button"
              class="link"
              onClick={() => {
                saveDraft(draftKey, null);
                backToCard();
              }}
            >
              Discard
            </button>
          )}
        </TextBox>
      )}
      {sending && (
        <p class="quiet sending" role="status">
          Kept on this device. It will be sent as soon as the server can be reached.
        </p>
      )}
      <Problem text={draft?.refusal} />
    </div>
  );
}
