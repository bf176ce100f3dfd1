import { BRIEF, type Requirement, type Source } from "../../../contracts/sources.js";
import { withoutMarker } from "../../../documents/markers.js";
import { type Sentence, sentencesOf } from "./sentences.js";
import { type Stance, stanceOfTitle } from "./stance.js";

export interface Passage {
  requirement: Requirement;
  stance: Stance;
  sentences: Sentence[];
}

/** The brief as the checks see it. */
export interface Reading {
  brief: string;
  context: Source[];
  title: string | null;
  passages: Passage[];
  sentences: Sentence[];
}

export function readBrief(sources: Source[], title: string | null, requirements: Requirement[]): Reading {
  const titles = new Map<string, Stance | null>(title === null ? [] : [[title, null]]);
  const stanceUnder = (heading: string): Stance | null => {
    if (!titles.has(heading)) titles.set(heading, stanceOfTitle(heading));
    return titles.get(heading) ?? null;
  };

  // A label such as "Open questions:" does for the list under it what a heading would.
  let leadIn: { stance: Stance; section: string | undefined } | null = null;
  const passages = requirements.map((requirement): Passage => {
    const { kind, text, section } = requirement;
    const label = kind === "code" || kind === "table_row" ? null : labelOf(text);
    const own = label && stanceOfTitle(label.words);
    if (kind === "paragraph" || leadIn?.section !== section.at(-1)) leadIn = null;
    if (own && label.alone && kind === "paragraph") leadIn = { stance: own, section: section.at(-1) };
    const stance = own ?? leadIn?.stance ?? section.map(stanceUnder).findLast(Boolean) ?? "binding";
    return { requirement, stance, sentences: sentencesOf(requirement, stance) };
  });
  return {
    brief: sources.find((source) => source.name === BRIEF)?.text ?? "",
    context: sources.filter((source) => source.name !== BRIEF),
    title,
    passages,
    sentences: passages.flatMap((passage) => passage.sentences),
  };
}

function labelOf(text: string): { words: string; alone: boolean } | null {
  const start = withoutMarker(text.slice(0, 200));
  const [, bold, plain, rest] = /^(?:\*\*([^*\n]{2,40})\*\*[:：]?|([^:：\n.,，]{2,40})[:：])(.?.?)/s.exec(start) ?? [];
  const words = bold ?? plain;
  return words === undefined ? null : { words, alone: rest === "" };
}

/** It says what is to be built or how that is checked. */
export function binds({ stance }: { stance: Stance }): boolean {
  return stance === "binding" || stance === "acceptance";
}
