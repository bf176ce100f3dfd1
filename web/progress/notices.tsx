import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Invitation, Stall } from "../../contracts/discussion.js";
import { useAction } from "../live/action.js";
import { useLoaded } from "../live/loaded.js";
import type { Live } from "../live/watch.js";
import { Problem } from "../parts/empty.js";
import { Words } from "../parts/text.js";
import { hrefOf } from "../session/route.js";
import { nameOf, pendingInvitations } from "../words.js";

/** A round number, half as much again as the limit that was reached. */
function roomierThan(tokens: number): number {
  return Number((Math.max(tokens, 100_000) * 1.5).toPrecision(2));
}

/** The ledger ends some messages with the flag to use on a terminal. Here there is a button. */
function withoutFlags(message: string): string {
  return message.replace(/(?<=\.) [^.]* --[a-z][^.]*\.$/, "");
}

function MoreTokens({ live, stall }: { live: Live; stall: Stall }): VNode {
  const { usage } = live.discussion;
  const spent = usage.input_tokens + usage.output_tokens;
  const limit = Math.max(spent, live.dossier?.policy.max_tokens ?? 0);
  const [total, setTotal] = useState(String(roomierThan(limit)));
  const { busy, error, run } = useAction(live);
  return (
    <form
      class="notice bad"
      onSubmit={(event) => {
        event.preventDefault();
        void run((client, id) => client.resume(id, { max_tokens: Number(total) }));
      }}
    >
      <h2>The budget is used up</h2>
      <p>AI models are paid by the token, and the next step would pass the limit. Raise it to go on.</p>
      <Words class="quiet" text={withoutFlags(stall.message)} />
      <label for="max-tokens">New limit, in tokens</label>
      <div class="row">
        <input
          id="max-tokens"
          type="number"
          required
          min={limit + 1}
          value={total}
          onInput={(event) => setTotal(event.currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={busy}>
          Raise it and go on
        </button>
      </div>
      <Problem text={error} />
    </form>
  );
}

function stallTitle({ reason, member_id }: Stall): string {
  if (reason === "max_revisions") return "The reviewers still want changes, and the allowed rewrites are used up";
  if (reason === "no_signer") return "No reviewer has signed the PRD";
  return member_id ? `${nameOf(member_id)} could not finish` : "The panel cannot go on";
}

function Stalled({ live, stall }: { live: Live; stall: Stall }): VNode {
  const { busy, error, run } = useAction(live);
  if (stall.reason === "max_tokens") return <MoreTokens live={live} stall={stall} />;
  const { member_id } = stall;
  const rewrite = stall.reason === "max_revisions";
  return (
    <div class="notice bad">
      <h2>{stallTitle(stall)}</h2>
      <p>Nothing is lost. {member_id && "Try again, or go on without this member; the record will say so."}</p>
      <Words class="quiet" text={withoutFlags(stall.message)} />
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={busy}
          onClick={() => run((client, id) => client.resume(id, rewrite ? { revisions: 1 } : {}))}
        >
          {rewrite ? "Allow one more rewrite" : "Try again"}
        </button>
        {member_id && (
          <button type="button" disabled={busy} onClick={() => run((client, id) => client.excuse(id, member_id))}>
            Go on without {nameOf(member_id)}
          </button>
        )}
      </div>
      <Problem text={error} />
    </div>
  );
}

function Invited({ live, invitation }: { live: Live; invitation: Invitation }): VNode {
  const { busy, error, run } = useAction(live);
  const decide = (approve: boolean) => () => run((client, id) => client.invite(id, invitation.member_id, { approve }));
  return (
    <div class="notice asks">
      <h2>The panel would like to invite {nameOf(invitation.member_id)}</h2>
      <Words text={invitation.reason} />
      <p class="quiet">A newcomer first reads the brief alone, may ask questions, and has to sign the PRD.</p>
      <div class="row">
        <button type="button" class="primary" disabled={busy} onClick={decide(true)}>
          Invite
        </button>
        <button type="button" disabled={busy} onClick={decide(false)}>
          Decline
        </button>
      </div>
      <Problem text={error} />
    </div>
  );
}

function Paused({ live }: { live: Live }): VNode {
  const { busy, error, run } = useAction(live);
  return (
    <div class="notice asks">
      <h2>This is paused</h2>
      <p>The panel starts no new work until you resume.</p>
      <div class="row">
        <button type="button" class="primary" disabled={busy} onClick={() => run((client, id) => client.resume(id))}>
          Resume
        </button>
      </div>
      <Problem text={error} />
    </div>
  );
}

function Newer({ live }: { live: Live }): VNode | null {
  const { id, channel } = live.discussion;
  const { value } = useLoaded(id, () => live.ask((client) => client.list({ channel, limit: 1 })));
  const latest = value?.discussions[0];
  if (!latest || latest.id === id) return null;
  return (
    <div class="notice asks">
      <h2>There is a newer version</h2>
      <p>What you see here is history. Answers that still apply were carried over.</p>
      <div class="row">
        <a class="button primary" href={hrefOf(latest.id)}>
          Open the newest
        </a>
      </div>
    </div>
  );
}

/** What the owner has to know or decide, whichever tab they are on. */
export function Notices({ live }: { live: Live }): VNode {
  const { discussion } = live;
  if (discussion.outcome) return <Newer live={live} />;
  return (
    <>
      {discussion.status === "paused" && discussion.conversation?.asks?.kind !== "limit" && <Paused live={live} />}
      {discussion.stalls.map((stall) => (
        <Stalled key={`${stall.reason} ${stall.member_id}`} live={live} stall={stall} />
      ))}
      {pendingInvitations(discussion).map((invitation) => (
        <Invited key={invitation.member_id} live={live} invitation={invitation} />
      ))}
    </>
  );
}
