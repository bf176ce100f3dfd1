import type { Event } from "../../contracts/events/index.js";
import { shortened } from "../../documents/questions-comment.js";
import { type Line, oneLine, styled } from "../output.js";

/** The fields that say most about an event of any format, in the order in which they read best. */
const TELLING = [
  ...["channel", "phase", "outcome", "member_id", "seat.id", "author", "kind", "question_id", "into_question_id"],
  ...["entry.question", "resolution.resolution", "resolution.answer", "review.outcome", "review.answer"],
  ...["blocker.question", "dissent.claim", "reopening.reason", "confirmation", "artifact_digest"],
  ...[
    "failure.message",
    "errors.0.path",
    "errors.0.message",
    "notes.0",
    "cause",
    "reason",
    "message",
    "text",
    "summary",
  ],
];

function textAt(data: unknown, path: string): string {
  const value = path
    .split(".")
    .reduce((inner, key) => (typeof inner === "object" && inner !== null ? Reflect.get(inner, key) : undefined), data);
  return typeof value !== "string" ? "" : path.endsWith("digest") ? value.slice(0, 12) : value;
}

export function eventLine({ version, at, type, data }: Event): Line {
  const told = TELLING.map((path) => textAt(data, path))
    .filter(Boolean)
    .join(" · ");
  return [
    styled("dim", `${String(version).padStart(4)} ${at.slice(0, 19).replace("T", " ")} `),
    styled("cyan", type.replace(/^channel\./, "")),
    told && `  ${shortened(oneLine(told), 240)}`,
  ];
}
