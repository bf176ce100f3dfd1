import { limits } from "../../contracts/limits.js";
import type { ReviewTask } from "../../contracts/review-view.js";
import type { Say } from "./check.js";
import type { SynthesisDraft } from "./drafts.js";
import { type Mapping, mappingOf } from "./prd/coverage.js";
import { criteriaOf } from "./prd/criteria.js";
import { overrides } from "./prd/overrides.js";
import { summaryOf } from "./prd/summary.js";
import { type Tie, tiesOf } from "./prd/ties.js";
import type { Passage, Reading } from "./text/reading.js";
import { EXCLUDES } from "./text/stance.js";

type Task = Extract<ReviewTask, { kind: "synthesis" }>;

interface Row extends Mapping {
  passage: Passage;
  criteria: { id: string; criterion: string; requirement_ids: string[] }[];
}

/** Criteria repeat the brief's words, so on a very large part they are what could outgrow a reply. */
const CRITERIA_CHARS = limits.reply_bytes / 8;

/** Decisions are left out: the runtime renders those from the ledger (S3). */
export function synthesise(task: Task, reading: Reading, say: Say): SynthesisDraft {
  const indexOf = (id: string): number => reading.passages.findIndex(({ requirement }) => requirement.id === id);
  const passages = reading.passages.slice(indexOf(task.part.first), indexOf(task.part.last) + 1);
  const ties = tiesOf(
    passages.map(({ requirement }) => requirement),
    task.questions,
  );
  const tiesTo = ({ requirement }: Passage): Tie[] => ties.get(requirement.id) ?? [];

  const named = new Set(task.revision_requests.flatMap(requirementsNamedIn));
  const nothingCovered = !reading.passages.some((passage) => mappingOf(passage, []).status === "covered");
  const room = { chars: CRITERIA_CHARS, items: limits.reply_items };
  const rows = passages.map((passage): Row => {
    const { id, own_id } = passage.requirement;
    const mapping = mappingOf(passage, tiesTo(passage));
    const wanted = named.has(id) || named.has(own_id ?? "");
    const promoted = mapping.status === "background" ? wanted || nothingCovered : wanted && mapping.quote !== undefined;
    if (mapping.status !== "covered" && !promoted) return { ...mapping, passage, criteria: [] };
    const criteria = criteriaOf(passage, tiesTo(passage), say)
      .filter((criterion) => {
        room.chars -= criterion.length;
        return room.items-- > 0 && room.chars > 0;
      })
      .map((criterion, at, all) => ({
        id: `AC-${id.slice(1)}${all.length > 1 ? `.${at + 1}` : ""}`,
        criterion,
        requirement_ids: [id],
      }));
    return { status: "covered", passage, criteria };
  });

  const sentences = passages.flatMap((passage) => passage.sentences);
  const excluded = sentences.filter(({ stance, prose, requirement }, at) => {
    const leads = sentences[at - 1]?.requirement !== requirement;
    return !/[:：]$/.test(prose) && ((stance === "excluded" && leads) || (stance !== "open" && EXCLUDES.test(prose)));
  });
  const isFirstPart = passages[0] === reading.passages[0];
  const outgrown = say(
    "Some statements of this brief have no criterion of their own, as there are too many.",
    "陈述过多，其中一部分没有单列验收标准。",
  );
  return {
    title: reading.title ?? "",
    summary: summaryOf(reading) || say("The brief has no prose to sum up.", "文档没有可供概括的正文。"),
    acceptance_criteria: rows.flatMap((row) => row.criteria),
    out_of_scope: excluded.slice(0, limits.reply_items).map(({ text }) => ({ text })),
    risks: [
      ...passages
        .filter(isRisk)
        .slice(0, 200)
        .map((passage) =>
          passage.sentences
            .slice(0, 3)
            .map(({ text }) => text)
            .join(" "),
        ),
      ...(isFirstPart ? [...unsettledRisks(task, say), ...unmetRequests(task, say)] : []),
      ...(room.chars <= 0 || room.items < 0 ? [outgrown] : []),
    ].map((text) => ({ text })),
    requirement_coverage: coverageOf(rows),
    overrides: passages.flatMap((passage) =>
      [
        ...new Set(
          tiesTo(passage)
            .filter(overrides)
            .map(({ question }) => question.id),
        ),
      ].map((question_id) => ({ requirement_ids: [passage.requirement.id], question_id })),
    ),
  };
}

function requirementsNamedIn(request: string): string[] {
  return request.match(/\b(?:R\d+|[A-Z]{1,8}-\d+)\b/g) ?? [];
}

/** One entry for each risk that the brief lists, and not for every paragraph of a long discussion of them. */
function isRisk({ stance, sentences, requirement }: Passage, at: number, all: Passage[]): boolean {
  if (stance !== "risk" || sentences.length === 0 || /^(?:no |none|n\/a|暂?无)|[:：]$/i.test(sentences[0]?.prose ?? ""))
    return false;
  const opensSection = all[at - 1]?.requirement.section.at(-1) !== requirement.section.at(-1);
  return opensSection || /risk|drawback|风险/i.test(requirement.section.at(-1) ?? "");
}

function unsettledRisks({ questions }: Task, say: Say): string[] {
  const ids = questions
    .filter(({ priority, resolution }) => priority <= "p1" && resolution?.resolution === "deferred")
    .map(({ id }) => id)
    .sort();
  if (ids.length === 0) return [];
  return [
    say(
      `Work that depends on a deferred question may have to be redone: ${ids.join(", ")}.`,
      `依赖暂缓问题的工作可能需要返工：${ids.join("、")}。`,
    ),
  ];
}

/** Rules cannot write prose, so a request is carried into the PRD for people to act on. */
function unmetRequests({ revision_requests }: Task, say: Say): string[] {
  return revision_requests.map((request) =>
    say(
      `A revision was requested: "${request}". Rules can only map the requirements that it names as covered; for anything more, edit the brief or use a model.`,
      `收到修订要求：“${request}”。规则只能把其中点名的需求标为已覆盖；其余内容请修改文档或改用模型。`,
    ),
  );
}

/** Neighbours that are mapped alike and have no criteria share one range. */
function coverageOf(rows: Row[]): NonNullable<SynthesisDraft["requirement_coverage"]> {
  const runs: { first: Row; last: Row }[] = [];
  const isPlain = (row: Row): boolean =>
    row.criteria.length === 0 && (row.status === "covered" || row.status === "background");
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && isPlain(run.last) && isPlain(row) && run.last.status === row.status) run.last = row;
    else runs.push({ first: row, last: row });
  }
  return runs.map(({ first: { passage, criteria, ...mapping }, last }) => ({
    ...mapping,
    requirement_ids: [
      passage === last.passage ? passage.requirement.id : `${passage.requirement.id}-${last.passage.requirement.id}`,
    ],
    prd_refs: criteria.map(({ id }) => id),
  }));
}
