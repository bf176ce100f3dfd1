import type { VNode } from "preact";
import type { Member } from "../../contracts/discussion.js";
import { useAction } from "../live/action.js";
import type { Live } from "../live/watch.js";
import { Problem } from "../parts/empty.js";
import { Badge, Words } from "../parts/text.js";
import { counted, nameOf, type Tone } from "../words.js";
import { Timeline } from "./timeline.js";

const stateWords: Record<Member["state"], [string, Tone]> = {
  idle: ["Idle", "calm"],
  waiting: ["About to start", "calm"],
  working: ["Working", "busy"],
  failed: ["Could not finish", "bad"],
  absent: ["Absent", "bad"],
  excused: ["Excused", "calm"],
  signed: ["Signed", "good"],
  blocked: ["Would not sign", "bad"],
  overruled: ["Overruled", "asks"],
};

const turnWords = new Map([
  ["blind", "Reading the brief"],
  ["dedup", "Sorting questions"],
  ["cross_review", "Checking a fact"],
  ["relay", "Answering a peer"],
  ["synthesis", "Writing the PRD"],
  ["sign_off", "Checking the PRD"],
  ["message", "Answering you"],
]);

const backendWords: Record<Member["backend"], string> = {
  rules: "Fixed rules, no AI",
  model: "AI model",
  cli: "AI agent",
  external: "Outside participant",
};

function Seat({ member }: { member: Member }): VNode {
  const [state, tone] = stateWords[member.state];
  const doing = member.state === "working" ? turnWords.get(member.turn ?? "") : undefined;
  return (
    <li class="seat">
      <div>
        <strong>{nameOf(member.id)}</strong>
        <p class="quiet">
          {[backendWords[member.backend], member.engine, member.required ? "" : "optional"].filter(Boolean).join(" · ")}
        </p>
      </div>
      <Badge tone={tone}>{doing ?? state}</Badge>
      <Words class="quiet" text={member.cause ?? ""} />
    </li>
  );
}

function Controls({ live }: { live: Live }): VNode {
  const { busy, error, run } = useAction(live);
  const cancel = (): void => {
    if (confirm("End this for good? It cannot be resumed afterwards.")) void run((client, id) => client.cancel(id));
  };
  return (
    <>
      <div class="row">
        {live.discussion.status !== "paused" && (
          <button type="button" disabled={busy} onClick={() => run((client, id) => client.pause(id))}>
            Pause
          </button>
        )}
        <button type="button" class="link" disabled={busy} onClick={cancel}>
          Cancel it for good
        </button>
      </div>
      <Problem text={error} />
    </>
  );
}

export function Progress({ live }: { live: Live }): VNode {
  const { members, usage, outcome } = live.discussion;
  const tokens = usage.input_tokens + usage.output_tokens;
  const limit = live.dossier?.policy.max_tokens;
  return (
    <div class="columns side-first">
      <section class="card stack">
        <h2>The panel</h2>
        <ul class="rows">
          {members.map((member) => (
            <Seat key={member.id} member={member} />
          ))}
        </ul>
        <p class="quiet">
          {counted(usage.turns, "turn")} so far
          {tokens > 0 && `, using ${counted(tokens, "token")}${limit ? ` of ${limit.toLocaleString("en")}` : ""}`}.
        </p>
        {!outcome && <Controls live={live} />}
      </section>
      <section class="card stack">
        <h2>What has happened, newest first</h2>
        <Timeline live={live} />
      </section>
    </div>
  );
}
