import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Conversation, OfferedAction } from "../../contracts/conversation.js";
import { useAction } from "../live/action.js";
import type { Live } from "../live/watch.js";
import { Problem } from "../parts/empty.js";
import { TextBox } from "../parts/text-box.js";
import { useKeptText } from "../session/drafts.js";
import { nameOf, spelledOut } from "../words.js";

function Chosen({ live, offered, onDone }: { live: Live; offered: OfferedAction; onDone(): void }): VNode {
  const { channel, members } = live.discussion;
  const { action, help } = offered;
  const [text, setText] = useKeptText(`action ${action} ${channel}`);
  const [member, setMember] = useState("");
  const { busy, error, run } = useAction(live);
  const ready = (offered.text !== "required" || text.trim() !== "") && (!offered.member || member !== "");
  const act = async (): Promise<void> => {
    const request = { action, text: text.trim() ? text : undefined, member_id: member || undefined };
    if (!ready || !(await run((client, id) => client.act(id, request)))) return;
    setText("");
    onDone();
  };
  return (
    <div class="stack">
      {offered.member && (
        <fieldset class="row chips">
          <legend>Which member?</legend>
          {members.map(({ id }) => (
            <button key={id} type="button" aria-pressed={id === member} onClick={() => setMember(id)}>
              {nameOf(id)}
            </button>
          ))}
          <input
            aria-label="Or a member's id"
            placeholder="or a member's id"
            value={member}
            onInput={(event) => setMember(event.currentTarget.value.trim())}
          />
        </fieldset>
      )}
      {offered.text === "none" ? (
        <div class="heading">
          <p>{help}</p>
          <button type="button" class="primary" disabled={busy || !ready} onClick={act}>
            Go ahead
          </button>
        </div>
      ) : (
        <TextBox label={help} text={text} eager locked={busy} onText={setText} onSend={act}>
          <button type="submit" class="primary" disabled={busy || !ready}>
            Go ahead
          </button>
        </TextBox>
      )}
      <Problem text={error} />
    </div>
  );
}

/** Whatever the format offers now. The page knows no format's actions, so a new one needs no change here. */
export function Actions({ live, conversation }: { live: Live; conversation: Conversation }): VNode | null {
  const [picked, setPicked] = useState<string | null>(null);
  const { actions } = conversation;
  const offered = actions.find(({ action }) => action === picked);
  if (actions.length === 0) return null;
  return (
    <div class="card stack">
      <fieldset class="row chips">
        <legend>Steer the discussion</legend>
        {actions.map(({ action, help }) => (
          <button
            key={action}
            type="button"
            title={help}
            aria-pressed={action === picked}
            onClick={() => setPicked(action === picked ? null : action)}
          >
            {spelledOut(action)}
          </button>
        ))}
      </fieldset>
      {offered && <Chosen key={offered.action} live={live} offered={offered} onDone={() => setPicked(null)} />}
    </div>
  );
}
