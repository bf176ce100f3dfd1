import type { Client } from "../../client/index.js";
import { Refusal } from "../../contracts/refusal.js";
import { refuseConflictMarkers } from "../../documents/conflict-markers.js";
import { readTextIfPresent } from "../files/read.js";
import { writeAtomically } from "../files/write.js";
import { MAX_OUTPUT_BYTES } from "./sign-off-file.js";

export interface LedgerFile {
  exists: boolean;
  load(client: Client): Promise<void>;
  /** Writes these channels and all that the file held before. A file that was not loaded is never replaced. */
  save(client: Client, channels: string[]): Promise<void>;
}

export function ledgerFile(path: string): LedgerFile {
  const text = readTextIfPresent(path, MAX_OUTPUT_BYTES) ?? "";
  refuseConflictMarkers(text, path, "Take either side whole; the answers file keeps the decisions of both.");
  const exists = text.trim() !== "";
  let held: string[] | undefined = exists ? undefined : [];
  return {
    exists,
    async load(client): Promise<void> {
      if (!exists) return;
      try {
        held = (await client.import(text)).channels;
      } catch (error) {
        if (!(error instanceof Refusal) || error.kind === "unavailable") throw error;
        throw new Refusal(
          error.code,
          `${path}: ${error.message} Without that file, the review starts from the answers file.`,
        );
      }
    },
    async save(client, channels): Promise<void> {
      if (!held) return;
      const parts: string[] = [];
      for (const channel of [...new Set([...held, ...channels])].sort()) {
        if ((await client.list({ channel, limit: 1 })).discussions.length > 0)
          parts.push(await client.export({ channel }));
      }
      if (parts.length > 0 && parts.join("") !== text) writeAtomically(path, parts.join(""));
    },
  };
}
