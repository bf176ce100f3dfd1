import { parseDocument, visit } from "yaml";
import { ANSWERS_FORMAT } from "../../contracts/answers-file.js";
import { digestOf } from "../../contracts/digest.js";
import type { Baseline } from "../../contracts/discussion.js";
import type { Question } from "../../contracts/questions.js";
import { changesFor, type Setting } from "./changes.js";
import { baselineOf, decisionsOf } from "./decisions.js";
import { itemLines, mappingLines, scalar, written } from "./entry.js";
import { type Entry, type ParsedAnswers, parseAnswers } from "./parse.js";

const NEW_FILE = `# Fill in the answer line of each entry, then run \`colloquy review\` again.
# Write your own words, or an option's id, label or number, or the word: recommended
# To settle a question another way, add a line such as "resolution: deferred" to its entry
# (or assumption, out_of_scope, dismissed). To change your mind, edit the answer.
# Colloquy only adds to this file. Commit it: it is the record of your decisions.
format: ${ANSWERS_FORMAT}

# When the reviewers have signed, read the PRD and put its digest here.
confirm:

answers:
`;

/** One cell for each line of the file, so that an edit moves no other line's number. */
type Cells = string[][];

function indented(lines: string[], column: number): string[] {
  return lines.map((line) => " ".repeat(column) + line);
}

/** A line's own indent is kept, so that it fits its neighbours whether they have tabs or spaces. */
function indentOf(entry: Entry, lines: string[]): string {
  const sibling = [...entry.layout.keys.values()].find(({ first }) => first > entry.layout.first);
  return /^\s*/.exec((sibling && lines[sibling.first]) ?? " ".repeat(entry.layout.column))?.[0] ?? "";
}

function applySetting(cells: Cells, lines: string[], entry: Entry, setting: Setting): void {
  const { layout } = entry;
  for (const [key, value] of Object.entries(setting)) {
    const span = layout.keys.get(key);
    const line = span && lines[span.first];
    if (!span || line === undefined) {
      const fresh = value === undefined ? [] : [`${indentOf(entry, lines)}${key}: ${scalar(value)}`];
      const slot = layout.keys.get("answer")?.first ?? layout.first;
      if (slot > layout.first) cells[slot]?.splice(-1, 0, ...fresh);
      else cells[layout.last]?.push(...fresh);
      continue;
    }
    const isOurs = key === "closed" || key === "seen";
    if (value === undefined && !isOurs) continue;
    const lead = /^[^:\uff1a]*/.exec(line)?.[0] ?? "";
    const comment = /\s#(\s.*)?$/.exec(line)?.[0] ?? "";
    const keepsPlace = value !== undefined || span.first === layout.first;
    const replaced = keepsPlace ? [`${lead}:${value === undefined ? "" : ` ${scalar(value)}`}${comment}`] : [];
    cells[span.first]?.splice(-1, 1, ...replaced);
    if (isOurs) for (let at = span.first + 1; at <= span.last; at++) cells[at] = [];
  }
}

function addEntries(cells: Cells, lines: string[], file: ParsedAnswers, added: string[][]): string[] {
  const list = file.layout.keys.get("answers");
  const last = file.entries.at(-1);
  const dash = last ? (lines[last.layout.first]?.search(/-/) ?? -1) : -1;
  const isTabbed = last !== undefined && /^ *\t/.test(lines[last.layout.first] ?? "");
  const column = !last
    ? file.layout.column + 2
    : dash >= 0 && dash < last.layout.column && !isTabbed
      ? dash
      : last.layout.column - 2;
  const block = added.flatMap((entry, at) => [
    ...(last || at > 0 ? [""] : []),
    ...indented(entry, Math.max(0, column)),
  ]);
  if (!list) return ["answers:", ...block];
  if (!last) {
    const opening = (lines[list.first] ?? "").replace(/([:\uff1a])\s*(\[\s*\]|null|~|""|'')/, "$1");
    cells[list.first] = [opening, ...block];
    return [];
  }
  // A comment that is indented under the last entry stays with it.
  let end = last.layout.last;
  while (/^\s+#/.test(lines[end + 1] ?? "")) end++;
  cells[end]?.push(...block);
  return [];
}

/** The same data and comments without braces and brackets, which cannot be added to line by line. */
function inBlockStyle(flow: string, name: string): ParsedAnswers {
  const document = parseDocument(flow, { schema: "failsafe", uniqueKeys: false });
  visit(document, {
    Collection: (_, node): void => {
      node.flow = false;
    },
    Scalar: (place, node): void => {
      if (place === "key") node.type = "PLAIN";
    },
  });
  return parseAnswers(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }), name);
}

export function newAnswersFile(name: string): ParsedAnswers {
  return parseAnswers(NEW_FILE, name);
}

/** The file's text with the ledger's questions, answers and baseline added. What a person typed stays as it is. */
export function updatedAnswers(file: ParsedAnswers, questions: Question[], baseline: Baseline | null): string {
  const { settings, added } = changesFor(decisionsOf(file), questions);
  const isBaselineNew = baseline !== null && digestOf(baseline) !== digestOf(baselineOf(file) ?? null);
  const lacksConfirm = !file.layout.keys.has("confirm");
  if (settings.size + added.length === 0 && !isBaselineNew && !lacksConfirm) return file.text;
  if (file.flow !== null)
    return updatedAnswers({ ...inBlockStyle(file.flow, file.name), flow: null }, questions, baseline);

  const lines = file.text.replace(/\n$/, "").split("\n");
  const cells: Cells = lines.map((line) => [line]);
  for (const [entry, setting] of settings) applySetting(cells, lines, entry, setting);
  const entries = added.map((entry) => itemLines(written(entry)));
  const tail = entries.length > 0 ? addEntries(cells, lines, file, entries) : [];
  if (lacksConfirm) tail.push("", "confirm:");
  if (isBaselineNew) {
    const block = mappingLines({ baseline: { ...baseline, fingerprints: baseline.fingerprints.join(" ") } });
    const span = file.layout.keys.get("baseline");
    if (!span)
      tail.push(
        "",
        "# What the panel last read. Colloquy keeps this; in a merge conflict, take either side.",
        ...block,
      );
    else {
      for (let at = span.first; at <= span.last; at++)
        cells[at] = (cells[at] ?? []).filter((line) => /^\s*#/.test(line));
      cells[span.first]?.unshift(...indented(block, file.layout.column));
    }
  }
  const documentEnd = lines.findLastIndex((line) => /^\.\.\.\s*$/.test(line));
  cells.splice(documentEnd < 0 ? cells.length : documentEnd, 0, indented(tail, file.layout.column));
  return `${cells.flat().join("\n")}\n`;
}
