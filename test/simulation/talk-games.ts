import assert from "node:assert/strict";
import { memberActor } from "../../contracts/actor.js";
import { visibleEvents, visibleMessages } from "../../ledger/visibility.js";
import { asking, Chat, calling, closing, concluding, planning, Room } from "../support/talk.js";

const NAMES = ["host", "moderator", "arch", "critic", "web", "security", "ghost"];

/** Members' words carry their author, so that a leak can be seen. */
const words = (member, dice) => `«${member}»${dice.below(1000)}`;

function opening(dice, ids) {
  const members = Object.fromEntries(
    ids.map((id) => [id, dice.chance(0.5) ? { external: true } : { model: "openai/m" }]),
  );
  return { members, policy: { max_tokens: dice.pick([900, 1e6, 1e6]) }, submission: { unattended: dice.chance(0.1) } };
}

function meddle(table, dice) {
  if (dice.chance(0.45)) return { type: "speak", text: dice.pick(["Go on.", "@arch why?", "@all so?", "@ghost hi"]) };
  if (dice.chance(0.05)) return { type: "invite", member_id: "security", approve: true, profile_id: null };
  const { action = "end" } = dice.pick(table.conversation.actions) ?? {};
  if (action === "end" && dice.chance(0.5)) return null;
  return { type: "act", action, text: dice.pick(["1", "2", "Words."]), member_id: dice.pick(NAMES) };
}

/** Kept apart from the ledger's own list: what each member last said that it disputes. */
function noteDissent(table, { member_id }, text, withdraws) {
  if (text) table.disputes.set(member_id, text);
  else if (withdraws) table.disputes.delete(member_id);
}

function readBy(table, member) {
  const actor = memberActor(member);
  const turn = table.state.turns.find(({ member_id }) => member_id === member);
  const { state, events } = table;
  return JSON.stringify([
    visibleMessages(actor, state),
    visibleEvents(actor, state, events),
    turn && table.view(member),
  ]);
}

function assertBlind(table, member, others) {
  const read = readBy(table, member);
  for (const other of others) assert.ok(other === member || !read.includes(`«${other}»`), `${member} read ${other}`);
}

function checkEnding(table) {
  const { agreement, dissent } = table.conversation;
  if (agreement === null) return;
  for (const [member, text] of table.disputes) {
    assert.ok(
      dissent.some((one) => one.member_id === member && one.text.includes(text)),
      `the dissent of ${member} is lost`,
    );
    assert.ok(table.said("conclusion").at(-1).text.includes(text), "the last message leaves a dissent out");
  }
  if (agreement !== "agreed") return;
  assert.equal(table.disputes.size, 0, "agreed over a dissent");
  assert.ok(["host", "owner"].includes(table.conversation.stop_reason), "a limit was reported as agreement");
  for (const { details, id } of table.said("absence").filter(({ details }) => details.member_id !== "owner")) {
    const since = table.state.messages.filter((message) => message.id > id);
    assert.ok(
      since.some(({ author }) => author === details.member_id),
      "an absence was reported as agreement",
    );
  }
}

function hostMove(table, dice) {
  const heard = table
    .said("opinion")
    .map(({ text }) => text)
    .join();
  const action = dice.pick(["ask", "ask", "ask", "ask", "continue", "ask_owner", "conclude", "pause"]);
  const experts = dice.pick([["arch", "critic"], ["arch", "critic"], ["critic"], ["arch"], ["web"], ["security"]]);
  // A host that passes on all that it has read.
  const turns = experts.map((expert) => ({
    expert,
    question: `So? ${heard}`.slice(0, 300),
    clarification_reason: dice.pick(["", "Unclear."]),
  }));
  return {
    ...{ action, turns: action === "ask" ? turns : [], note: `Note. ${heard}`.slice(0, 300), brief: "b" },
    ...{ phase: dice.pick([null, null, "discussing"]), draft: dice.chance(0.2) ? "Draft." : "" },
    conclusion: dice.pick(["", "All agree."]),
  };
}

export const hostedGame = {
  timed: true,
  open(dice) {
    const settings = {
      ...{
        max_rounds: 1 + dice.below(4),
        max_minutes: dice.pick([0, 12, 60]),
        on_limit: dice.pick(["pause", "summarize"]),
      },
      ...{
        relayed: dice.chance(0.3) ? ["web"] : [],
        host_is_expert: dice.chance(0.2),
        owner_minutes: dice.pick([null, 5]),
      },
    };
    return Object.assign(new Room(settings, opening(dice, ["host", "arch", "critic"])), { disputes: new Map() });
  },
  reply(table, turn, dice) {
    if (turn.kind !== "opinion") return hostMove(table, dice);
    const said = words(turn.member_id, dice);
    const stance = { dissent: dice.chance(0.2) ? said : "", withdraws_dissent: dice.chance(0.3) };
    return { summary: said, body: said, verdict: dice.pick(["accept", "accept", "object", null]), ...stance };
  },
  honest(table, turn) {
    if (turn.kind === "opinion") return { summary: "Yes.", body: "Yes.", verdict: "accept" };
    const { questions_put, closing: isClosing } = table.state.hosted;
    const [expert] = table.conversation.details.experts;
    return questions_put > 0 || isClosing ? concluding : asking(expert);
  },
  meddle,
  oblige: () => [{ type: "act", action: "end" }],
  unpause: (table) => (table.conversation.asks?.kind === "limit" ? { type: "act", action: "end" } : null),
  check(table, events) {
    // An opinion counts from when it enters the room, which during a pause is later than its reply.
    for (const { type, data } of events) {
      if (type !== "channel.message.posted" || data.kind !== "opinion") continue;
      noteDissent(table, { member_id: data.author }, data.details.dissent, data.details.withdraws_dissent);
    }
    assert.ok(table.state.turns.length <= 1, "two turns are open");
    const spoke = table.said("opinion").map(({ author }) => author);
    const blind = table.state.phase === "initial" ? ["arch", "critic"].filter((id) => !spoke.includes(id)) : [];
    for (const member of blind) assertBlind(table, member, ["arch", "critic"]);
    checkEnding(table);
  },
};

function guidance(table, dice) {
  const heard = table
    .said("reply")
    .map(({ text }) => text)
    .join()
    .slice(0, 300);
  return {
    closing: dice.pick([closing, closing, { type: "none" }, { type: "fact_verdict", text: "Is it so?" }]),
    ...{ host_say: "Go on.", established: heard ? [heard] : [], opened: dice.some(1, () => `Q${dice.below(9)}?`) },
    ...{ answered: dice.chance(0.2) ? ["Q1"] : [], new_argument: dice.chance(0.5) },
  };
}

function dueCalls(table) {
  const { bet, mentions, skipped } = table.state.moderated.round.cue;
  const lineup = table.conversation.details.lineup.filter((id) => !skipped.includes(id));
  const named = mentions.filter((id) => lineup.includes(id));
  return calling(bet ? "bet" : "user", ...(bet && named.length === 0 ? lineup : named));
}

function honestChat(table, turn) {
  if (turn.kind === "plan") return planning({ calls: dueCalls(table) });
  if (turn.kind === "assessment") return planning({ consensus: { verdict: "agree", boundary: "Cost." } });
  const fact = { result: "It is.", how: "Read.", verified: true };
  return { text: "Yes.", position: "Yes.", falsifier: "A test.", question: "Why?", fact };
}

export const moderatedGame = {
  timed: true,
  open(dice) {
    const ids = ["host", ...(dice.chance(0.8) ? ["moderator"] : []), "arch", "critic"];
    const options = { ...opening(dice, ids), brief: dice.pick(["Which queue?", "@all Which queue?"]) };
    return Object.assign(new Chat({ owner_minutes: dice.pick([null, 5]) }, options), { disputes: new Map() });
  },
  reply(table, turn, dice) {
    const honest = honestChat(table, turn);
    if (turn.kind === "assessment") return { ...honest, ...guidance(table, dice) };
    if (turn.kind === "plan") {
      const bet = {
        calls: calling("bet", "arch", "critic"),
        owner_request: dice.pick(["Go on", "queue", "so", "never said"]),
      };
      const direction_change = dice.chance(0.1) ? { from: "A", to: "B" } : null;
      return { ...honest, ...guidance(table, dice), direction_change, ...(dice.chance(0.4) ? bet : {}) };
    }
    // A host that passes on all that it has read.
    const said =
      turn.kind === "host" ? `So. ${table.said("reply").at(-1)?.details.summary}` : words(turn.member_id, dice);
    const disagrees = dice.chance(0.2) ? [{ with: "host", why: said }] : [];
    return { ...honest, text: said, position: said, disagrees, withdraws_dissent: dice.chance(0.3) };
  },
  honest: honestChat,
  meddle,
  oblige: () => [{ type: "act", action: "end" }],
  accepted(table, turn, body) {
    if (turn.kind === "call") noteDissent(table, turn, body.disagrees?.[0]?.why, body.withdraws_dissent);
  },
  check(table) {
    const sides = table.state.moderated.round?.calls.filter(({ origin }) => origin === "bet") ?? [];
    for (const { target } of sides.filter(({ status }) => status === "due"))
      assertBlind(table, target, ["arch", "critic"]);
    checkEnding(table);
  },
};
