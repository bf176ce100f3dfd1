import type { Point, Prose } from "../../contracts/replies/report.js";
import type { ReportRecord } from "../../contracts/report.js";
import { bullet, bulletList, codeSpan, inline, joined, linesOf, paragraphs, quoted } from "../markdown.js";
import { conversationFacts, isContribution } from "./conversation-facts.js";
import { type Facts, inRange, subsection } from "./facts.js";
import { cite, citeId, inputPath, link, SNAPSHOT, TRANSCRIPT } from "./links.js";
import { reviewFacts } from "./review-facts.js";

/** The prose and who wrote it, or why there is none. */
export type Writing = { prose: Prose; writer: string } | { prose: null; error: string | null };

const TITLE_CHARS = 100;
const QUOTED_TOPIC_CHARS = 4000;

export function titleOf({ discussion, sources }: ReportRecord): string {
  const title = [...(discussion.title ?? linesOf(sources[0]?.text.trim() ?? "")[0] ?? "")];
  return title.length > TITLE_CHARS ? `${title.slice(0, TITLE_CHARS).join("")}…` : title.join("") || discussion.channel;
}

/** H31. */
export function interimReasons({ discussion, cut_short, missing, until }: ReportRecord): string[] {
  const unfinished = `The discussion has not ended: its status is ${discussion.status}.`;
  return [
    ...(cut_short ? [`The discussion goes on after message ${until}.`] : discussion.outcome ? [] : [unfinished]),
    ...(missing.length > 0 ? [`The database lacks these sources: ${missing.join(", ")}.`] : []),
  ];
}

/** H33. JSON is YAML, and quotes whatever a name holds. */
function header(record: ReportRecord): string {
  const { discussion } = record;
  const entries = inRange(record);
  const said = entries.filter((entry) => (record.review ? entry.turn_id !== null : isContribution(entry)));
  const rounds = new Set(said.flatMap(({ round }) => round ?? [])).size;
  const fields = {
    discussion_date: discussion.created_at.slice(0, 10),
    discussion_id: discussion.id,
    participants: [...new Set(entries.map(({ author }) => author))].filter((author) => author !== "colloquy"),
    size: { rounds: record.review ? null : rounds, member_messages: said.length },
    discussion_status: discussion.outcome ?? discussion.status,
    adoption_status: record.adoption,
    report_updated: record.read_at,
  };
  return ["---", ...Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`), "---"].join("\n");
}

function provenance(writing: Writing): string {
  if (writing.prose) {
    return `The prose is model-written (${inline(writing.writer)}), and its quotations and links were checked by machine. The dissent, absences and outcome come from the ledger.`;
  }
  const why =
    writing.error === null ? "No model was named" : `The model gave no usable prose (${inline(writing.error)})`;
  return `${why}, so this report holds only the factual parts, taken from the ledger, and no analysis.`;
}

function points(record: ReportRecord, list: Point[] = []): string[] {
  return list.map(({ text, cites }) =>
    bullet(
      paragraphs(text),
      ...cites.map(({ message_id, quote }) => quoted(`“${inline(quote)}” (${citeId(record, message_id)})`)),
    ),
  );
}

function background(record: ReportRecord, prose: Prose | null): string {
  const [topic] = record.sources;
  const shown = topic && !record.review && topic.text.length <= QUOTED_TOPIC_CHARS;
  const { format, channel } = record.discussion;
  return joined([
    paragraphs(prose?.background ?? ""),
    `Format: ${format}. Channel: ${codeSpan(channel)}.${topic ? ` ${link(record.review ? "The brief" : "The topic", inputPath(topic.name, 0))}${shown ? ":" : "."}` : ""}`,
    shown ? quoted(paragraphs(topic.text)) : "",
  ]);
}

function sources(record: ReportRecord): string {
  const { after, until, entries, debate, discussion } = record;
  const earlier = entries.filter(({ id }) => id <= after);
  const related = (debate?.related ?? []).map(({ name, discussion_id, question }) =>
    bullet(`${codeSpan(name)} (${codeSpan(discussion_id)}): ${inline(question)}`),
  );
  const backing = discussion.members.map(({ id, backend, engine }) => `${id} (${engine ?? backend})`).join(", ");
  return joined([
    bulletList([
      bullet(`${link("The transcript", TRANSCRIPT)}: messages ${after + 1} to ${until}`),
      bullet(`${link("The snapshot", SNAPSHOT)}: the ledger's events up to that cutoff`),
      ...record.sources.map(({ name }, at) => bullet(link(name, inputPath(name, at)))),
      bullet(`Members: ${inline(backing)}`),
      ...(debate
        ? [bullet(inline(`Archive ${debate.archive.name}. Keywords: ${debate.archive.keywords.join(", ") || "none"}`))]
        : []),
    ]),
    subsection(
      "Read for context, and not counted",
      earlier.map((entry) => bullet(cite(entry))),
    ),
    subsection("Related debates", related),
  ]);
}

function factsOf(record: ReportRecord): Facts {
  const { conversation } = record.discussion;
  if (conversation) return conversationFacts(record, conversation);
  if (record.review) return reviewFacts(record, record.review);
  throw new Error(`Discussion ${record.discussion.id} is neither a review nor a conversation.`);
}

/** H33. Whatever the prose says, the outcome, the dissent and the absences are the ledger's. */
export function renderReport(record: ReportRecord, writing: Writing): string {
  const { prose } = writing;
  const facts = factsOf(record);
  const interim = interimReasons(record);
  const themes = (prose?.themes ?? []).map(({ title, points: list }) =>
    subsection(inline(title), points(record, list)),
  );
  const section = (title: string, ...blocks: string[]): string =>
    joined([`## ${title}`, joined(blocks) || "Nothing in this range."]);
  return `${joined([
    header(record),
    `# ${inline(titleOf(record))}`,
    interim.length > 0 ? `**Interim report.** ${inline(interim.join(" "))}` : "",
    `${provenance(writing)} A report does not mean that anything was adopted.`,
    section("Background and questions", background(record, prose)),
    section("Course and turning points", bulletList(points(record, prose?.course)) || facts.course),
    section(
      prose || record.review ? "Analysis by theme" : "Positions",
      ...themes,
      prose && !record.review ? "" : facts.themes,
    ),
    section(
      "Conclusions and open points",
      bulletList(points(record, prose?.conclusions)),
      facts.conclusion,
      subsection("Dissent", facts.dissent.length > 0 ? facts.dissent : [bullet("None is on record.")]),
      subsection("Absences, which are not agreement", facts.absences),
      subsection("Open points", [...facts.open_points, ...points(record, prose?.open_points)]),
    ),
    section("Sources", sources(record)),
  ])}\n`;
}

/** What a writer of prose is told of the outcome. The conclusion itself is in the transcript. */
export function renderOutcome(record: ReportRecord): string {
  const { dissent, absences, open_points } = factsOf(record);
  const { outcome, status, conversation } = record.discussion;
  return joined([
    `Status: ${outcome ?? status}. Agreement: ${conversation?.agreement ?? "see the verdicts"}. ${conversation?.stop_reason ?? ""}`,
    subsection("Dissent", dissent),
    subsection("Absences", absences),
    subsection("Open points", open_points),
  ]);
}
