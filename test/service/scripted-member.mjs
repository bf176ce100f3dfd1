// A `command` member that plays a fixed script. It remembers its steps in the folder that it is given.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const prompt = readFileSync(0, "utf8");
const line = (key) => new RegExp(`^${key}: (.*)$`, "m").exec(prompt)?.[1];
const member = line("member_id");

function firstTime(step) {
  const mark = join(process.argv[2], `${member}.${step}`);
  const first = !existsSync(mark);
  writeFileSync(mark, "");
  return first;
}

function contribution() {
  if (member === "arch" && firstTime("blind")) return "Here is my view, with no JSON.";
  if (member !== "pm") return { summary: "Nothing to ask." };
  return {
    summary: "Two things are unclear.",
    questions: [
      { question: "What is the cap?", kind: "fact", target_member_id: "arch" },
      { question: "Which colour?", priority: "p3" },
    ],
    member_invitations: [{ member_id: "sec", profile_id: "security", reason: "Cards.", source_refs: ["brief"] }],
  };
}

function verdict() {
  const base = { verdict: "signed", summary: "Checked.", artifact_digest: line("artifact_digest") };
  const blocker = { arch: ["revision_request", "Add criteria."], critic: ["owner_decision", "Are there refunds?"] }[
    member
  ];
  if (!blocker || !firstTime("verdict")) return base;
  return { ...base, verdict: "blocked", blocker_kind: blocker[0], blocker_question: blocker[1] };
}

const replies = {
  channel_contribution: contribution,
  channel_question_dedup: () => ({ ledger_digest: line("ledger_digest"), groups: [] }),
  channel_cross_review: () => ({
    summary: "A choice.",
    outcome: "needs_owner",
    owner_question: "250 or 500?",
    recommended_answer: "500",
  }),
  channel_synthesis: () => ({
    summary: "Seats are self-serve.",
    acceptance_criteria: prompt.includes("Add criteria.") ? ["A 501st seat is refused."] : [],
    requirement_coverage: [{ requirement_ids: [line("requirements_to_map")], status: "covered" }],
  }),
  channel_consensus_review: verdict,
};
const reply = replies[line("reply_type")]();
process.stdout.write(typeof reply === "string" ? reply : JSON.stringify(reply));
