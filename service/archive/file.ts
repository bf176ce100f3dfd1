import { z } from "zod";
import { sha256 } from "../../contracts/digest.js";
import type { ChainedEvent } from "../../contracts/events/index.js";
import { Refusal } from "../../contracts/refusal.js";
import type { Blobs } from "../../store/blobs.js";
import type { Projection } from "../../store/projection.js";
import { blobsNamedBy, checkLink, jsonOf, rebuild } from "./stream-check.js";

/**
 * A ledger file is this header, each discussion's events with every blob before its first use, and an end line.
 * So a file that is written again differs from the last mostly by added lines.
 */
export const header = { format: "colloquy-ledger", format_version: 1 } as const;

const Header = z.object({ format: z.literal(header.format), format_version: z.int().min(1) });
const BlobLine = z.strictObject({ blob: z.string(), text: z.string() });
const EventLine = z.object({ discussion_id: z.string() });
const EndLine = z.strictObject({ end: z.strictObject({ events: z.int() }) });

export interface FiledStream {
  events: ChainedEvent[];
  projection: Projection;
}

export interface LedgerFile {
  streams: FiledStream[];
  blobs: Blobs;
}

function damaged(where: string, cause: string): Refusal {
  const next = "Nothing was imported. Restore the file, or export it again.";
  return new Refusal("invalid_input", `The ledger file is damaged ${where}: ${cause}. ${next}`);
}

function checkHeader(line: string): void {
  const { data } = Header.safeParse(jsonOf(line));
  if (!data) {
    throw new Refusal(
      "invalid_input",
      "This is not a ledger file: it lacks the first line that `colloquy export` writes.",
    );
  }
  if (data.format_version > header.format_version) {
    const versions = `format version ${data.format_version}, and this Colloquy reads up to ${header.format_version}`;
    throw new Refusal("invalid_input", `The ledger file has ${versions}. Upgrade Colloquy.`);
  }
}

class Reader {
  readonly blobs: Blobs = new Map();
  readonly streams = new Map<string, ChainedEvent[]>();
  /** Events since the header. Null outside a header and its end line: several exports may share a file. */
  count: number | null = null;

  /** Gives what is wrong with the line, if anything. */
  take(line: string): string | undefined {
    if (this.count === null) {
      if (this.streams.size > 0 && !Header.safeParse(jsonOf(line)).success) return "It goes on after its end line";
      checkHeader(line);
      this.count = 0;
      return undefined;
    }
    const value = jsonOf(line);
    const id = EventLine.safeParse(value).data?.discussion_id;
    if (id !== undefined) {
      this.count += 1;
      return this.takeEvent(id, value);
    }
    const blob = BlobLine.safeParse(value).data;
    if (blob) {
      this.blobs.set(blob.blob, blob.text);
      return sha256(blob.text) === blob.blob ? undefined : "A stored text does not match its digest";
    }
    const end = EndLine.safeParse(value).data?.end;
    if (!end) return /^([<=>|])\1{6}/.test(line) ? "It holds a merge conflict" : "This is no event, blob or end line";
    if (end.events !== this.count) return `It should hold ${end.events} events, and holds ${this.count}`;
    this.count = null;
    return undefined;
  }

  private takeEvent(id: string, value: unknown): string | undefined {
    const events = this.streams.get(id) ?? [];
    const event = checkLink(value, events.at(-1));
    if (typeof event === "string") return event;
    events.push(event);
    this.streams.set(id, events);
    const isWhole = blobsNamedBy(event).every((digest) => this.blobs.has(digest));
    return isWhole ? undefined : `A text that event ${event.version} names is missing`;
  }
}

/** Checks every hash and replays every discussion, before anything is stored. */
export function readLedgerFile(text: string): LedgerFile {
  const reader = new Reader();
  if (text.trim() === "") checkHeader("");
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const fault = line.trim() === "" ? undefined : reader.take(line.trim());
    if (fault) throw damaged(`at line ${index + 1}`, fault);
  }
  if (reader.count !== null) throw damaged("at its end", "It is cut off");
  const streams = [...reader.streams].map(([id, events]) => {
    const projection = rebuild(events);
    if (typeof projection === "string") throw damaged(`in discussion ${id}`, projection);
    return { events, projection };
  });
  return { streams, blobs: reader.blobs };
}
