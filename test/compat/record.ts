import type { Client } from "../../client/index.js";
import { sha256 } from "../../contracts/digest.js";

/** What every later version must still read from a stored ledger. */
export async function recordOf(admin: Client) {
  const record = [];
  for (const { id } of (await admin.list()).discussions) {
    const { channel, format, status, version, artifact, conversation } = await admin.discussion(id);
    const questions = format === "review" ? await admin.questions(id, { all: true }) : [];
    record.push({
      ...{ id, channel, format, status, version },
      head_hash: (await admin.allEvents(id)).at(-1).hash,
      brief: sha256((await admin.source(id)).text),
      prd: artifact && sha256((await admin.prd(id)).markdown),
      questions: questions.map((one) => [one.id, one.status, one.question, one.resolution?.answer ?? null]).sort(),
      messages: (await admin.messages(id)).messages.map(({ author, text }) => [author, sha256(text)]),
      ending: conversation && [conversation.agreement, conversation.stop_reason, conversation.conclusion],
    });
  }
  return record.toSorted((a, b) => (a.id < b.id ? -1 : 1));
}
