import type { VNode } from "preact";
import { useAction } from "../live/action.js";
import type { Live } from "../live/watch.js";
import { Problem } from "../parts/empty.js";
import { TextBox } from "../parts/text-box.js";
import { useKeptText } from "../session/drafts.js";
import { nameOf } from "../words.js";

export function Composer({ live }: { live: Live }): VNode {
  const { channel, format, members, outcome } = live.discussion;
  const [text, setText] = useKeptText(`message ${channel}`);
  const { busy, error, run } = useAction(live);
  if (outcome && outcome !== "signed") return <p class="aside">This discussion has ended.</p>;

  const review = format === "review";
  const present = members.filter(({ state }) => state !== "excused" && state !== "absent").map(({ id }) => id);
  const addressed = present.find((id) => text.startsWith(`@${id} `));
  const body = addressed ? text.slice(addressed.length + 2) : text;
  const send = async (): Promise<void> => {
    if (body.trim() && (await run((client, id) => client.speak(id, text.trim())))) setText("");
  };
  return (
    <div class="card stack">
      {/* In a debate the owner speaks to roles, which are not seats. */}
      {format !== "debate" && (
        <fieldset class="row chips">
          <legend>{review ? "Whom do you want to ask?" : "To one member, if you like"}</legend>
          {present.map((id) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === addressed}
              onClick={(event) => {
                setText(id === addressed ? body : `@${id} ${body}`);
                event.currentTarget.closest(".card")?.querySelector("textarea")?.focus();
              }}
            >
              {nameOf(id)}
            </button>
          ))}
        </fieldset>
      )}
      <TextBox
        label={review ? "Your question" : "Your message"}
        hint={review ? "Asking changes none of your answers, and nothing in the PRD." : undefined}
        text={text}
        locked={busy}
        onText={setText}
        onSend={send}
      >
        <button type="submit" class="primary" disabled={busy || !body.trim()}>
          Send
        </button>
      </TextBox>
      <Problem text={error} />
    </div>
  );
}
