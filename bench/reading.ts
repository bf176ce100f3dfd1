import { readFileSync } from "node:fs";
import { limits } from "../contracts/limits.js";
import type { ReviewTask } from "../contracts/review-view.js";
import { outlineBrief } from "../documents/outline.js";
import { quoteFinder } from "../documents/quotes.js";
import { answerByRules } from "../members/rules/index.js";
import { casesIn } from "./eval/cases.js";
import { loneBriefing } from "./eval/single-call.js";

/**
 * How reading a brief grows with its size: `npx tsx bench/reading.ts [BRIEF]` times one copy and ten, and
 * `--hostile` times shapes that make parsers quadratic, at a tenth of the size limit and at the limit.
 */

const HOSTILE: Record<string, (at: number) => string> = {
  "nested quotes": () => ">",
  "nested lists": () => "- ",
  "open brackets": () => "[a](",
  emphasis: () => "*a **b ",
  backticks: (at) => `${"`".repeat((at % 40) + 1)}a`,
  "open comments": () => "<!-- a\n",
  spaces: (at) => (at === 0 ? "a" : " "),
  "one word": () => "a",
  "one paragraph": () => "users must not pay TBD fees\n",
  "Chinese with no stop": () => "文件必须保留十天",
  "table columns": () => "|a",
  headings: (at) => `# See section ${at % 900} of "a${at}" section\n\nSee [x](#y${at}).\n\n`,
  "one limit, many values": (at) => `- Uploads are limited to ${at} MB.\n`,
  "bans and duties": (at) => `- Users must ${at % 2 ? "not " : ""}edit shared w${at % 977} files.\n`,
};

async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

async function costs(text: string): Promise<Record<string, number>> {
  const briefing = loneBriefing(text);
  const { requirements } = briefing.view;
  const answer = (task: ReviewTask): Promise<unknown> =>
    answerByRules({
      briefing: { ...briefing, artifact: text, view: { ...briefing.view, task } },
      prompt: { shared: "", own: "", listed: [] },
      schema: {},
      signal: new AbortController().signal,
    });
  const part = { index: 1, of: 1, first: "R1", last: `R${requirements.length}` };
  return {
    outline: await cpuMs(() => outlineBrief(text)),
    quotes: await cpuMs(() => {
      const find = quoteFinder(text);
      for (const { text: quote, start_line } of requirements) find(quote, start_line);
    }),
    checks: await cpuMs(() => answer(briefing.view.task)),
    synthesis: await cpuMs(() =>
      answer({
        kind: "synthesis",
        ledger_digest: "",
        part,
        questions: [],
        voices: [],
        dissent: [],
        revision_requests: [],
        previous: null,
      }),
    ),
    sign_off: await cpuMs(() =>
      answer({ kind: "sign_off", artifact_digest: "", revision: 1, coverage: [], questions: [], overruled_on: [] }),
    ),
  };
}

async function compare(name: string, small: string, large: string): Promise<void> {
  const [one, ten] = [await costs(small), await costs(large)];
  const cells = Object.entries(one).map(([step, ms]) => `${step} ${ms} -> ${ten[step]}`);
  console.log(`${name} (${Buffer.byteLength(large)} bytes), CPU ms: ${cells.join(", ")}`);
}

function filled(piece: (at: number) => string, bytes: number): string {
  const pieces: string[] = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1) ?? "")) pieces.push(piece(pieces.length));
  return `${pieces.join("")}x`;
}

const [argument, only] = process.argv.slice(2);
if (argument === "--hostile") {
  for (const [name, piece] of Object.entries(HOSTILE).filter(([name]) => name.includes(only ?? ""))) {
    await compare(name, filled(piece, limits.brief_bytes / 10), filled(piece, limits.brief_bytes));
  }
} else {
  const paths = argument
    ? [argument]
    : casesIn(`${import.meta.dirname}/eval/briefs/development`).map(({ path }) => path);
  const text = `${paths.map((path) => readFileSync(path, "utf8")).join("\n\n")}\n\n`;
  for (let warmUp = 0; warmUp < 3; warmUp++) await costs(text);
  await compare("one copy, then ten", text, text.repeat(10));
}
