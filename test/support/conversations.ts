/** The seat and the turn that a prompt is for. */
export function turnIn(prompt: string) {
  const own = prompt.slice(prompt.lastIndexOf("# Your seat\n"));
  const field = (name: string) => new RegExp(`^${name}: (.+)$`, "m").exec(own)?.[1] ?? "";
  return { own, field, member: field("member_id"), type: field("reply_type") };
}

function hostMove({ own, field }) {
  const brief = "Going well.";
  const turns = (question) =>
    field("experts")
      .split(", ")
      .toSorted((a, b) => Number(a === field("spoke last")) - Number(b === field("spoke last")))
      .map((expert) => ({ expert, question }));
  if (own.includes("# Your turn: sum up")) return { action: "conclude", conclusion: "All agree on Postgres.", brief };
  if (field("phase") === "reviewing") return { action: "conclude", brief };
  if (field("rounds completed").startsWith("0")) return { action: "ask", turns: turns("Which store?"), brief };
  return { action: "ask", draft: "Use Postgres.", turns: turns("Is the draft right?"), brief };
}

const closing = { type: "user_question", text: "How many jobs a second?" };

function plan({ own }) {
  const named = /The owner named: (.+)\. Call/.exec(own)?.[1].split(", ") ?? [];
  const calls = named.map((target) => ({ target, origin: "user", prompt: "Would Postgres carry the load?" }));
  return { calls, host_say: "Weigh the load.", closing };
}

/** A valid reply to any turn of a hosted room or a moderated chat, from its prompt alone. Everybody agrees. */
export function playConversation(prompt: string): string {
  const turn = turnIn(prompt);
  const view = `The view of ${turn.member}.`;
  const falsifier = "It needs 50,000 jobs a second.";
  const replies = {
    channel_host_move: () => hostMove(turn),
    channel_opinion: () => ({ summary: "Postgres.", body: view, falsifier, verdict: "accept" }),
    channel_round_plan: () => plan(turn),
    channel_stand: () => ({ text: view, position: "Postgres.", falsifier }),
    channel_assessment: () => ({ consensus: { verdict: "agree", boundary: "Cost." }, host_say: "Ask on.", closing }),
    channel_host_word: () => ({ text: view, position: "Postgres.", question: closing.text }),
  };
  return JSON.stringify(replies[turn.type]());
}
