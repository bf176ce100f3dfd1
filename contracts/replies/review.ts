import { z } from "zod";
import { limits } from "../limits.js";
import { Option, Priority, QuestionKind, ReviewOutcome } from "../questions.js";
import { Quote } from "../sources.js";

const words = z.string().min(1);
const text = z.string().default("");
const list = <T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> =>
  z.array(item).max(limits.reply_items).default([]);
const ids = list(z.string());
const envelope = { channel_id: z.string().optional(), thread_id: z.string().optional() };

export const EvidenceRef = z.union([Quote, z.string()]);
export type EvidenceRef = z.infer<typeof EvidenceRef>;

export const Statement = z.looseObject({ text: words });
export type Statement = z.infer<typeof Statement>;

export const Finding = z.looseObject({
  kind: z.enum(["fact", "inference", "assumption", "owner_decision"]).default("inference"),
  text: words,
});
export type Finding = z.infer<typeof Finding>;

export const QuestionItem = z.looseObject({
  id: words,
  question: words,
  kind: QuestionKind.default("owner_decision"),
  priority: Priority.default("p1"),
  category: z.string().default("clarification"),
  depends_on: z.array(z.string()).max(limits.dependencies_per_question).default([]),
  target_member_id: z.string().default("owner"),
  why_it_matters: text,
  recommended_answer: text,
  options: z.array(Option).max(3).default([]),
  allow_other: z.boolean().default(true),
  anchors: list(Quote.extend({ line: z.int().optional().describe("Picks one of several occurrences") })),
  rule: z.string().optional(),
});
export type QuestionItem = z.infer<typeof QuestionItem>;

const questionItems = z.array(QuestionItem).max(limits.questions_per_reply).default([]);

export const Disagreement = z.looseObject({ member: words, claim: text, reason: text });
export type Disagreement = z.infer<typeof Disagreement>;

export const Contribution = z.looseObject({
  ...envelope,
  summary: words,
  questions: questionItems,
  findings: list(Finding),
  contradictions: list(Statement),
  risks: list(Statement),
  source_refs: list(EvidenceRef),
  evidence_refs: list(EvidenceRef),
  freeze: z.boolean().default(true),
  member_invitations: list(z.looseObject({ member_id: words, profile_id: words, reason: words, source_refs: ids })),
  disagreements: list(Disagreement),
  superseded_questions: list(z.looseObject({ question_id: words, reason: words, quote: text })),
});
export type Contribution = z.infer<typeof Contribution>;

export const DedupPlan = z.looseObject({
  ...envelope,
  ledger_digest: words,
  groups: z.array(z.looseObject({ canonical_question_id: words, merge_question_ids: z.array(words), reason: text })),
  question_updates: list(
    z.looseObject({
      question_id: words,
      kind: QuestionKind.optional(),
      priority: Priority.optional(),
      category: z.string().optional(),
      depends_on: z.array(z.string()).max(limits.dependencies_per_question).optional(),
      target_member_id: z.string().optional(),
      why_it_matters: z.string().optional(),
      recommended_answer: z.string().optional(),
      options: z.array(Option).max(3).optional(),
      allow_other: z.boolean().optional(),
    }),
  ),
  cross_review_requests: list(
    z.looseObject({ question_id: words, target_member_ids: z.array(words).min(1), prompt: words, reason: text }),
  ),
});
export type DedupPlan = z.infer<typeof DedupPlan>;

export const CrossReview = z.looseObject({
  ...envelope,
  question_id: z.string().optional(),
  summary: words,
  outcome: ReviewOutcome,
  answer: text,
  evidence_refs: list(EvidenceRef),
  source_refs: list(EvidenceRef),
  owner_question: text,
  recommended_answer: text,
  options: z.array(Option).max(3).default([]),
  findings: list(Finding),
  contradictions: list(Statement),
  risks: list(Statement),
  disagreements: list(Disagreement),
});
export type CrossReview = z.infer<typeof CrossReview>;

export const CoverageStatus = z.enum(["covered", "background", "deferred", "out_of_scope"]);
export type CoverageStatus = z.infer<typeof CoverageStatus>;

const Traced = Statement.extend({ question_id: z.string().optional() });

export const Synthesis = z.looseObject({
  ...envelope,
  title: text,
  summary: words,
  decisions: list(Traced),
  assumptions: list(Traced),
  out_of_scope: list(Traced),
  risks: list(Statement),
  dissent: list(z.looseObject({ dissent_id: z.string().optional(), text, handling: text })),
  acceptance_criteria: list(z.looseObject({ id: words, criterion: words, requirement_ids: ids })),
  verification_commands: list(z.looseObject({ id: words, command: words, acceptance_ids: ids })),
  open_questions: questionItems,
  requirement_coverage: z
    .array(
      z.looseObject({
        requirement_ids: z.array(words).min(1),
        status: CoverageStatus,
        prd_refs: ids,
        question_id: z.string().optional(),
        quote: z.string().optional(),
      }),
    )
    .default([]),
  overrides: list(z.looseObject({ requirement_ids: z.array(words).min(1), question_id: words })),
});
export type Synthesis = z.infer<typeof Synthesis>;

export const BlockerKind = z.enum(["revision_request", "owner_decision"]);
export type BlockerKind = z.infer<typeof BlockerKind>;

export const ConsensusReview = z.looseObject({
  ...envelope,
  verdict: z.enum(["signed", "blocked"]),
  artifact_digest: words,
  summary: words,
  blocker_question: text,
  blocker_kind: BlockerKind.optional(),
  blocker_question_id: z.string().optional(),
  recommended_answer: text,
  evidence_refs: list(EvidenceRef),
});
export type ConsensusReview = z.infer<typeof ConsensusReview>;
