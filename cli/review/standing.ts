import type { KeyObject } from "node:crypto";
import type { Client } from "../../client/index.js";
import { digestOf } from "../../contracts/digest.js";
import type { Discussion } from "../../contracts/discussion.js";
import { Refusal } from "../../contracts/refusal.js";
import { SignOff } from "../../contracts/sign-off-file.js";
import { driftOf } from "../gate/drift.js";
import { discussionOf, saveSignOff } from "../gate/record.js";
import { readSignOff } from "../gate/sign-off-file.js";
import { isSignedBy } from "../gate/signature.js";
import type { Job } from "./job.js";

export interface Expected {
  /** Undefined with --server, whose panels and policy are its own. */
  digests: { panel: string; policy: string } | undefined;
  waived: boolean;
  key: KeyObject | undefined;
}

/** The sign-off file, where it is for exactly what this run was asked to review. */
export async function standingSignOff(job: Job, { digests, key }: Expected): Promise<SignOff | undefined> {
  const found = job.writesPrd ? readSignOff(job.places.signOff) : undefined;
  if (found?.state !== "read") return undefined;
  // Our key must never come to vouch for a file that somebody else wrote.
  if (key && !isSignedBy(found.signOff, key)) return undefined;
  const signOff = SignOff.safeParse(found.signOff).data;
  if (!signOff || signOff.signers.length === 0) return undefined;
  const sources = (context: SignOff["context"]): string =>
    digestOf(context.map(({ path, digest }) => `${digest} ${path}`).sort());
  const { panel = signOff.panel.name, model, agent } = job.submission;
  const engine = model ?? agent;
  const isSamePanel = digests
    ? digests.panel === signOff.panel.digest && digests.policy === signOff.policy_digest
    : panel === signOff.panel.name && (!engine || signOff.signers.some((signer) => signer.engine === engine));
  if (!isSamePanel || sources(job.context) !== sources(signOff.context)) return undefined;
  return (await driftOf(job.places, job.submission.brief.text, signOff)).length === 0 ? signOff : undefined;
}

export function isComplete({ confirmation, prd }: SignOff, job: Job, { waived }: Expected): boolean {
  const confirms = job.answers.confirm !== undefined && prd.digest.startsWith(job.answers.confirm);
  return confirmation === "owner" || (confirmation === "waived" && waived && !confirms);
}

async function known(client: Client, ref: string): Promise<Discussion | undefined> {
  try {
    return await client.discussion(ref);
  } catch (error) {
    if (error instanceof Refusal && (error.code === "not_found" || error.code === "forbidden")) return undefined;
    throw error;
  }
}

/** Whether the ledger holds the discussion that the file came from, or its successor, and so knows better than the file. */
export async function ledgerLeads(client: Client, job: Job, signOff: SignOff): Promise<"same" | "ahead" | "no"> {
  const latest = await known(client, job.submission.channel);
  if (!latest) return "no";
  const { discussion_id, version, inputs_digest } = signOff.ledger;
  if (latest.id === discussion_id)
    return latest.version > version ? "ahead" : latest.version === version ? "same" : "no";
  const follows = latest.status !== "closed" && (await known(client, discussion_id)) !== undefined;
  return follows && (await client.dossier(latest.id)).inputs_digest === inputs_digest ? "ahead" : "no";
}

/** Ends a run from the files alone: no ledger, and no turn. A matching `confirm:` or a waiver completes the sign-off. */
export function concludeFromFiles(job: Job, before: SignOff, expected: Expected): Discussion {
  if (isComplete(before, job, expected)) return discussionOf(before);
  const { confirm, decisions } = job.answers;
  const confirmation =
    confirm !== undefined && before.prd.digest.startsWith(confirm) ? "owner" : expected.waived ? "waived" : null;
  if (confirmation === null) return discussionOf({ ...before, confirmation });
  const confirmed_by = { by: confirmation === "owner" ? "answers_file" : "command_line", delegated: false };
  const signOff: SignOff = { ...before, decisions, confirmation, confirmed_by };
  saveSignOff(job.places, signOff, expected.key);
  return discussionOf(signOff);
}
