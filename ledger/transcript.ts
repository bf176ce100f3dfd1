import type { Message } from "../contracts/discussion.js";
import type { Occurrence } from "../contracts/events/index.js";
import type { Entry } from "../contracts/report.js";
import type { State } from "./state.js";

const blank = {
  speaker: null,
  summary: null,
  summary_author: null,
  operator: null,
  references: [],
  turn_id: null,
  round: null,
  withdrawn: false,
  question_id: null,
};

function textOf(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function messageEntry({ id, at, author, kind, text, turn_id, details }: Message, retracted: Set<unknown>): Entry {
  const summary = textOf(details.summary);
  const replied = typeof details.reply_to === "number" ? [`message-${details.reply_to}`] : [];
  return {
    ...{ id, at, author, kind, body: text, turn_id, summary, question_id: null },
    speaker: textOf(details.speaker),
    summary_author: summary && (textOf(details.summary_author) ?? author),
    operator: textOf(details.operator),
    references: [...replied, ...listOf(details.references).flatMap((one) => textOf(one) ?? [])],
    round: typeof details.round === "number" ? details.round : null,
    withdrawn: retracted.has(id) || kind === "draft",
  };
}

/** The blobs that `transcriptOf` reads. */
export function repliesOf(state: State, events: Occurrence[]): string[] {
  if (state.started.format !== "review") return [];
  return events.flatMap(({ type, data }) => (type === "channel.agent.reply.completed" ? [data.raw_digest] : []));
}

/** A review has few messages. What is said in it is its members' replies as they sent them, and the decisions. */
function reviewEntries(events: Occurrence[], raw: (digest: string) => string): Entry[] {
  const requests = new Map(
    events.flatMap(({ type, data }) =>
      type === "channel.agent.reply.requested" ? [[data.turn_id, data] as const] : [],
    ),
  );
  const entries: Entry[] = [];
  for (const { version: id, at, type, data } of events) {
    const add = (author: string, kind: string, body: string, more: Partial<Entry> = {}): void => {
      entries.push({ ...blank, id, at, author, kind, body, ...more });
    };
    if (type === "channel.agent.reply.completed") {
      const { kind = "reply", subject } = requests.get(data.turn_id) ?? {};
      const about = { turn_id: data.turn_id, question_id: subject?.question_id ?? null };
      if (kind !== "message") add(data.member_id, kind, raw(data.raw_digest), about);
    } else if (type === "channel.question.resolved") {
      const { by, resolution, answer } = data.resolution;
      for (const earlier of entries)
        earlier.withdrawn ||= earlier.kind === "decision" && earlier.question_id === data.question_id;
      add(by, "decision", answer, { question_id: data.question_id, summary: resolution, summary_author: "colloquy" });
    } else if (type === "channel.revision.requested") add("colloquy", "revision_request", data.text);
    else if (type === "channel.participant.missed")
      add("colloquy", "absence", `${data.member_id} is absent. ${data.cause}`);
    else if (type === "channel.member.excused")
      add("colloquy", "absence", `${data.member_id} was excused. ${data.reason}`);
  }
  return entries;
}

/** H32: all that was said up to the last of these events, in order and unchanged. */
export function transcriptOf(state: State, events: Occurrence[], raw: (digest: string) => string): Entry[] {
  const retracted = new Set(state.messages.flatMap(({ details }) => listOf(details.retracts)));
  const messages = state.messages.map((message) => messageEntry(message, retracted));
  const replies = state.started.format === "review" ? reviewEntries(events, raw) : [];
  return [...messages, ...replies].toSorted((a, b) => a.id - b.id);
}
