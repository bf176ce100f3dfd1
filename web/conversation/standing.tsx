import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Conversation } from "../../contracts/conversation.js";
import { Words } from "../parts/text.js";
import { agreementWords, momentOf, nameOf } from "../words.js";

/** What waits for the owner. A relay's text is an instruction, a blank line, and then the prompt to carry. */
export function Asks({ asks }: { asks: NonNullable<Conversation["asks"]> }): VNode {
  const [copied, setCopied] = useState(false);
  const cut = asks.kind === "relay" ? asks.text.indexOf("\n\n") : -1;
  const prompt = cut < 0 ? "" : asks.text.slice(cut + 2);
  const copy = async (field: HTMLTextAreaElement | null | undefined): Promise<void> => {
    // Selected first: a page served over plain HTTP has no clipboard, and the owner can then copy by hand.
    field?.select();
    if (!isSecureContext) return;
    setCopied(
      await navigator.clipboard.writeText(prompt).then(
        () => true,
        () => false,
      ),
    );
  };
  return (
    <section class="notice asks">
      <h2>Waiting for you</h2>
      <Words text={cut < 0 ? asks.text : asks.text.slice(0, cut)} />
      {prompt && (
        <div class="stack tight">
          <textarea class="prompt" aria-label="The text to send" readOnly value={prompt} />
          <button type="button" onClick={(event) => copy(event.currentTarget.parentElement?.querySelector("textarea"))}>
            {copied ? "Copied" : isSecureContext ? "Copy the text" : "Select the text"}
          </button>
        </div>
      )}
      {asks.deadline && (
        <Words class="quiet" text={`With no answer by ${momentOf(asks.deadline)}: ${asks.by_default}`} />
      )}
    </section>
  );
}

/** `told` says that the last message has listed the dissent and the absences already. */
export function Ending({ conversation, told }: { conversation: Conversation; told: boolean }): VNode | null {
  const { agreement, dissent, absences, open_points } = conversation;
  if (!agreement) return null;
  const points = [
    ...dissent.map(({ member_id, text }) => `${nameOf(member_id)} disagrees: ${text}`),
    ...absences.map(({ member_id, round, cause }) => `${nameOf(member_id)} was absent in round ${round}: ${cause}`),
    ...open_points.map((point) => `Still open: ${point}`),
  ];
  return (
    <section class={`notice ${agreement === "agreed" ? "good" : "asks"}`}>
      <h2>{agreementWords[agreement]}</h2>
      {[...new Set(told ? [] : points)].map((point) => (
        <Words key={point} text={point} />
      ))}
    </section>
  );
}
