import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dossier } from "../../contracts/discussion.js";
import { useAction } from "../live/action.js";
import type { Live } from "../live/watch.js";
import { Problem } from "../parts/empty.js";
import { TextBox } from "../parts/text-box.js";
import { useKeptText } from "../session/drafts.js";

/** `digest` is that of the text on the page, so that the owner can confirm only what they were shown. */
export function Decision({ live, dossier, digest }: { live: Live; dossier: Dossier; digest: string }): VNode {
  const { channel, outcome, confirmation, awaiting_confirmation } = live.discussion;
  const [reason, setReason] = useKeptText(`rejection ${channel}`);
  const [rejecting, setRejecting] = useState(false);
  const { busy, error, run } = useAction(live);

  if (confirmation === "owner") {
    return (
      <section class="notice good" role="status">
        <h2>Signed off</h2>
        <p>The reviewers signed this PRD, and {dossier.confirmed_by?.by ?? "the owner"} confirmed it.</p>
      </section>
    );
  }
  if (!awaiting_confirmation && confirmation !== "waived") {
    return (
      <section class="notice">
        <h2>{outcome ? "This draft was never signed off" : "The reviewers are checking this draft"}</h2>
        {!outcome && <p>You can confirm it once they have signed.</p>}
      </section>
    );
  }

  const reject = async (): Promise<void> => {
    if (reason.trim() && (await run((client, id) => client.reject(id, reason, digest)))) setReason("");
  };
  return (
    <section class="card stack decision">
      <h2>{outcome ? "Signed off without your confirmation" : "Is this what you want built?"}</h2>
      <p class="quiet">Confirming records that you accept exactly this text. It starts nothing else.</p>
      {!outcome && (rejecting || reason) ? (
        <TextBox label="What should change?" text={reason} eager={rejecting} onText={setReason} onSend={reject}>
          <button type="submit" class="primary" disabled={busy || !reason.trim()}>
            Send it back
          </button>
          <button
            type="button"
            class="link"
            onClick={() => {
              setReason("");
              setRejecting(false);
            }}
          >
            Discard
          </button>
        </TextBox>
      ) : (
        <div class="row">
          <button
            type="button"
            class="primary"
            disabled={busy}
            onClick={() => run((client, id) => client.confirm(id, digest))}
          >
            Confirm this PRD
          </button>
          {!outcome && (
            <button type="button" onClick={() => setRejecting(true)}>
              Ask for changes
            </button>
          )}
        </div>
      )}
      <Problem text={error} />
    </section>
  );
}
