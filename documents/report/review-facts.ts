import type { Question } from "../../contracts/questions.js";
import type { Entry, ReportRecord } from "../../contracts/report.js";
import { bullet, bulletList, codeSpan, inline, joined, paragraphs } from "../markdown.js";
import { type Facts, inRange, sourced, subsection } from "./facts.js";
import { cite, link, PRD } from "./links.js";

type Review = NonNullable<ReportRecord["review"]>;

const steps: Record<string, string> = {
  blind: "Blind answers",
  dedup: "Questions merged",
  cross_review: "Facts checked",
  relay: "Disagreements answered",
  decision: "Questions settled",
  synthesis: "PRD drafted",
  sign_off: "Verdicts",
  revision_request: "Revision asked for",
};

/** The reply in which a member wrote these words. */
function origin({ entries }: ReportRecord, members: string[], words: string): Entry | undefined {
  const escaped = JSON.stringify(words).slice(1, -1);
  return entries.find(
    ({ author, body }) => members.includes(author) && (body.includes(words) || body.includes(escaped)),
  );
}

function course(record: ReportRecord): string {
  const runs: Entry[][] = [];
  for (const entry of inRange(record)) {
    const run = runs.at(-1);
    if (run?.[0]?.kind === entry.kind) run.push(entry);
    else runs.push([entry]);
  }
  const label = (kind = ""): string =>
    (Object.hasOwn(steps, kind) ? steps[kind] : undefined) ?? `Also (${inline(kind)})`;
  return bulletList(runs.map((run) => bullet(`${label(run[0]?.kind)}: ${run.map(cite).join("; ")}`)));
}

function questionItem(record: ReportRecord, { id, question, asked_by, priority, resolution }: Question): string {
  const asked = origin(record, asked_by, question);
  const settled = record.entries.findLast(({ kind, question_id }) => kind === "decision" && question_id === id);
  const about = [codeSpan(id), priority, asked ? cite(asked) : inline(asked_by.join(", "))].filter(Boolean).join(", ");
  const outcome = resolution
    ? `**${resolution.resolution.replaceAll("_", " ")}** (${settled ? cite(settled) : inline(resolution.by)})`
    : "**open**";
  return bullet(`${inline(question)} (${about})`, outcome, paragraphs(resolution?.answer ?? ""));
}

function conclusion(record: ReportRecord, { verdicts, prd }: Review): string {
  const { outcome, status, confirmation, artifact, model_took_part } = record.discussion;
  const how = confirmation === "owner" ? "The owner confirmed it." : "The owner's confirmation was waived.";
  const signatures = verdicts.map(({ member_id, verdict, summary }) => {
    const entry = record.entries.findLast(({ author, kind }) => author === member_id && kind === "sign_off");
    return sourced(`${verdict}${summary && `: ${summary}`}`, entry ? cite(entry) : inline(member_id));
  });
  return joined([
    outcome === "signed"
      ? `The PRD was signed. ${how}`
      : `No PRD is signed: the review is ${(outcome ?? status).replace("_", " ")}.`,
    artifact && prd !== null
      ? `${link(`Revision ${artifact.revision} of the PRD`, PRD)} has the digest ${codeSpan(artifact.digest)}.`
      : "",
    model_took_part ? "" : "Only rule members took part: no model read the brief.",
    bulletList(signatures),
  ]);
}

/** A review's themes are its questions' categories. */
export function reviewFacts(record: ReportRecord, review: Review): Facts {
  const questions = review.questions.filter(({ status }) => status !== "merged");
  const categories = [...new Set(questions.map(({ category }) => category))];
  const unsettled = questions.filter(({ resolution }) => !resolution || resolution.resolution === "deferred");
  const theme = (name: string): string =>
    subsection(
      inline(name) || "Other",
      questions.filter(({ category }) => category === name).map((question) => questionItem(record, question)),
    );
  return {
    course: course(record),
    themes: joined(categories.map(theme)),
    conclusion: conclusion(record, review),
    dissent: review.dissent.map(({ member_id, claim, reason, response, handling }) => {
      const entry = origin(record, [member_id], claim);
      const words = [claim, reason, response && `The reply: ${response}`, handling].filter(Boolean).join("\n\n");
      return sourced(words, entry ? cite(entry) : inline(member_id));
    }),
    absences: record.discussion.members
      .filter(({ state }) => state === "absent" || state === "excused" || state === "failed")
      .map(({ id, state, cause }) => bullet(inline(`${id}: ${state}. ${cause ?? ""}`))),
    open_points: unsettled.map(({ id, question, resolution }) =>
      sourced(question, `${codeSpan(id)}, ${resolution ? "deferred" : "open"}`),
    ),
  };
}
