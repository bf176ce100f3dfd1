import type { VNode } from "preact";
import type { Message } from "../../contracts/discussion.js";
import { Markdown } from "../parts/markdown.js";
import { Words } from "../parts/text.js";
import { momentOf, nameOf, spelledOut } from "../words.js";

const HUES = 6;
/** Kinds that a label would add nothing to. */
const ordinary = ["message", "question", "answer", "speech", "reply", "opinion", "moderation"];
const cautions = ["absence", "limit", "warning"];

/** In a debate, one member may speak as several roles. */
export function speakerOf({ author, details }: Message): string {
  if (author === "owner") return "You";
  return typeof details.speaker === "string" ? details.speaker : nameOf(author);
}

/** `speakers` lists everyone who has spoken, in order, which gives each a colour. */
export function Said({ message, speakers }: { message: Message; speakers: string[] }): VNode {
  const { author, kind, text, to, at, details } = message;
  if (author === "colloquy" && kind !== "conclusion" && kind !== "question") {
    return (
      <div class={cautions.includes(kind) ? "notice asks" : kind === "round" ? "aside round" : "aside"}>
        <Markdown text={text} under={2} />
      </div>
    );
  }
  const mine = author === "owner";
  const name = speakerOf(message);
  const listeners = to.map((id) => (id === "owner" ? "you" : nameOf(id)));
  const relayed = typeof details.operator === "string" && details.operator !== author;
  const summary = typeof details.summary === "string" && !text.includes(details.summary) ? details.summary : "";
  const remarks = [
    !mine && name !== nameOf(author) && `played by ${nameOf(author)}`,
    listeners.length > 0 && `to ${listeners.join(", ")}`,
    !ordinary.includes(kind) && spelledOut(kind),
    relayed && "relayed by hand",
    relayed && summary && details.summary_author !== author && "the summary is not theirs",
  ];
  const hue = speakers.indexOf(name) % HUES;
  return (
    <article class={`message ${mine ? "mine" : `hue-${hue}`}`}>
      <header>
        <strong>{name}</strong>
        <span class="quiet">{remarks.filter(Boolean).join(" · ")}</span>
        <time class="quiet" dateTime={at}>
          {momentOf(at)}
        </time>
      </header>
      <Words class="gist" text={summary} />
      {mine ? <Words text={text} /> : <Markdown text={text} under={2} />}
    </article>
  );
}
