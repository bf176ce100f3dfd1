import type { Agreement, Conversation } from "../../contracts/conversation.js";
import type { Entry, ReportRecord } from "../../contracts/report.js";
import { bullet, bulletList, inline, joined, linesOf, paragraphs, quoted } from "../markdown.js";
import { type Facts, inRange, sourced, subsection } from "./facts.js";
import { cite, citeId, whoSaid } from "./links.js";

const agreements: Record<Agreement, string> = {
  agreed: "The participants agreed.",
  split: "The participants did not all agree.",
  not_established: "No agreement was established.",
};

/** Those who steer or keep the record, and hold no view in it. */
const PROCEDURAL = [
  "question",
  "call",
  "moderation",
  "conclusion",
  "diagnosis",
  "cast",
  "assessment",
  "restatement",
  "receipt",
];

export function isContribution({ author, kind, withdrawn }: Entry): boolean {
  return author !== "owner" && author !== "colloquy" && !withdrawn && !PROCEDURAL.includes(kind);
}

function course(record: ReportRecord): string {
  const marks = inRange(record).filter(
    ({ author, kind, withdrawn }) =>
      !withdrawn && kind !== "conclusion" && (author === "owner" || author === "colloquy" || kind === "assessment"),
  );
  const opening = ({ body }: Entry): string => {
    const [first = "", ...rest] = linesOf(body.trim());
    return rest.length > 0 ? `${first} …` : first;
  };
  const turns = (record.debate?.archive.turning_points ?? []).map(({ round, from, to }) =>
    bullet(`In round ${round}, consensus moved from ${from}% to ${to}%.`),
  );
  return joined([
    bulletList(marks.map((entry) => sourced(opening(entry), cite(entry)))),
    subsection("Turning points", turns),
  ]);
}

function lastWords(record: ReportRecord): string {
  const last = new Map(
    inRange(record)
      .filter(isContribution)
      .map((entry) => [whoSaid(entry), entry]),
  );
  const summarised = (entry: Entry): string =>
    entry.summary ? `${cite(entry)}, as summarised by ${inline(entry.summary_author ?? entry.author)}` : cite(entry);
  return subsection(
    "Each speaker's last word",
    [...last.values()].map((entry) => sourced(entry.summary ?? entry.body, summarised(entry))),
  );
}

export function conversationFacts(record: ReportRecord, conversation: Conversation): Facts {
  const { stop_reason, agreement, dissent, absences, open_points } = conversation;
  const last = record.entries.findLast(({ kind, withdrawn }) => kind === "conclusion" && !withdrawn);
  // A conclusion from before the discussion was taken up again no longer stands.
  const standing = stop_reason !== null && last;
  return {
    course: course(record),
    themes: lastWords(record),
    conclusion: joined([
      [
        stop_reason ? `How it ended: ${inline(stop_reason)}` : "It has reached no conclusion.",
        agreement && agreements[agreement],
      ]
        .filter(Boolean)
        .join("\n\n"),
      standing
        ? joined([`The conclusion as it was given (${cite(standing)}):`, quoted(paragraphs(standing.body))])
        : "",
    ]),
    dissent: dissent.map(({ member_id, text, message_id }) =>
      sourced(text, citeId(record, message_id) || inline(member_id)),
    ),
    absences: absences.map(({ member_id, round, cause }) =>
      bullet(inline(`${member_id}, in round ${round}: ${cause}`)),
    ),
    open_points: open_points.map((point) => bullet(paragraphs(point))),
  };
}
