import type { Absence, Agreement, Ending, Objection } from "../contracts/conversation.js";
import type { Outcome } from "../contracts/discussion.js";
import { close } from "./control.js";
import { notice } from "./conversation.js";
import type { Ledger } from "./ledger.js";

/** A member's dissent stands until it restates it or withdraws it. Saying nothing does neither. */
export function withDissent(standing: Objection[], said: Objection, withdraws: boolean): Objection[] {
  if (said.text === "" && !withdraws) return standing;
  const others = standing.filter(({ member_id }) => member_id !== said.member_id);
  return said.text === "" ? others : [...others, said];
}

export function section(heading: string, items: string[]): string {
  return items.length === 0 ? "" : [`${heading}:`, ...items.map((item) => `- ${item}`)].join("\n");
}

export function paragraphs(...parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}

export function labelled(label: string, text: string): string {
  return text === "" ? "" : `${label}: ${text}`;
}

const agreementWords: Record<Agreement, string> = {
  agreed: "The members agree.",
  split: "The members do not all agree.",
  not_established: "Agreement was not established.",
};

function absenceLine({ member_id, round, cause }: Absence): string {
  return `${member_id}, in round ${round}: ${cause}`;
}

/** The runtime's last word, which no member can leave a dissent or an absence out of. */
export function end(ledger: Ledger, outcome: Outcome, ending: Ending, why: string, settled = ""): void {
  const headline = `${why} ${agreementWords[ending.agreement]}`;
  const dissent = ending.dissent.map(({ member_id, text }) => `${member_id}: ${text}`);
  const text = paragraphs(
    headline,
    settled,
    section("Dissent", dissent),
    section("Still open", ending.open_points),
    section("Not heard", ending.absences.map(absenceLine)),
  );
  notice(ledger, "conclusion", text, ending);
  close(ledger, outcome, headline);
}
