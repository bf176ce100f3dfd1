import { readdirSync } from "node:fs";
import type { Briefing, Prompt } from "../../contracts/briefing.js";
import { sha256 } from "../../contracts/digest.js";
import { joined } from "../../documents/markdown.js";
import { builtInRoles, roleText } from "../roles/index.js";
import { debatePrompt } from "./debate/index.js";
import { hostedPrompt } from "./hosted/index.js";
import { moderatedPrompt } from "./moderated/index.js";
import { reportPrompt } from "./report/index.js";
import { reviewPrompt } from "./review/index.js";
import { data, fill, oneLine, template } from "./template.js";

/** A rejected reply longer than this is a runaway, and showing it again would only cost. */
const REPEATED_REPLY_CHARS = 200_000;

export function renderPrompt(briefing: Briefing, options: { canReadListed: boolean }): Prompt {
  const prompt = formatPrompt(briefing, options.canReadListed);
  return { ...prompt, own: joined([prompt.own, repairSection(briefing.repair)]) };
}

function formatPrompt(briefing: Briefing, canReadListed: boolean): Prompt {
  switch (briefing.view.format) {
    case "debate":
      return debatePrompt(briefing, briefing.view, canReadListed);
    case "hosted":
      return hostedPrompt(briefing, briefing.view, canReadListed);
    case "moderated":
      return moderatedPrompt(briefing, briefing.view, canReadListed);
    case "report":
      return reportPrompt(briefing, briefing.view);
    case "review":
      return reviewPrompt(briefing, briefing.view, canReadListed);
  }
}

function repairSection(repair: Briefing["repair"]): string {
  if (repair === null) return "";
  const errors = repair.errors.map(
    ({ path, message }) => `- ${oneLine(path === "" ? message : `${path}: ${message}`)}`,
  );
  return fill("repair", {
    reply:
      repair.reply.length > REPEATED_REPLY_CHARS
        ? `It had ${repair.reply.length} characters, and is not shown.`
        : data("your last reply", repair.reply),
    errors: data("errors", errors.join("\n")),
  });
}

/** The SHA-256 of every prompt and built-in role, by file, so that a ledger says what its members were told. */
export function promptDigests(): Record<string, string> {
  const prompts = readdirSync(new URL(".", import.meta.url), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => file.slice(0, -".md".length).replaceAll("\\", "/"))
    .toSorted();
  return Object.fromEntries([
    ...prompts.map((name) => [`prompts/${name}.md`, sha256(template(name))]),
    ...builtInRoles.map((role) => [`roles/${role}.md`, sha256(roleText(role))]),
  ]);
}
