import { useEffect, useRef } from "preact/hooks";
import type { Question } from "../../contracts/questions.js";
import { Refusal } from "../../contracts/refusal.js";
import type { Answer } from "../../contracts/requests.js";
import { inPlainWords, isPassing, RETRY_MS } from "../live/trouble.js";
import type { Live } from "../live/watch.js";
import { answerDrafts, type Draft, draftKey, saveDraft } from "../session/drafts.js";
import { basisOf, settledAs } from "./standing.js";

function answerOf({ id, status }: Question, { resolution, answer, option_id, accept }: Draft): Answer {
  const which = { question_id: id, ...(status === "resolved" ? { amend: true } : {}) };
  if (accept) return { ...which, accept };
  if (option_id) return { ...which, option_id };
  return { ...which, resolution, ...(answer.trim() ? { answer: answer.trim() } : {}) };
}

async function deliver(live: Live, question: Question, key: string, draft: Draft): Promise<void> {
  // The server's reply to an earlier try may have been lost.
  if (settledAs(question, draft)) return saveDraft(key, null);
  if (draft.basis !== basisOf(question)) {
    const refusal = "This question changed before your answer arrived. Please look at it again.";
    return saveDraft(key, { ...draft, sent: false, refusal });
  }
  try {
    await live.command((client) => client.answer(live.discussion.id, { answers: [answerOf(question, draft)] }));
    saveDraft(key, null);
  } catch (error) {
    // An answer that met an expired link goes out when the owner is back with a new one.
    const expired = error instanceof Refusal && error.code === "unauthenticated";
    if (!isPassing(error) && !expired) saveDraft(key, { ...draft, sent: false, refusal: inPlainWords(error) });
  }
}

/** Sends each answer that the owner has given, and goes on trying, across reloads, until the server says yes or no. */
export function useOutbox(live: Live): void {
  const latest = useRef(live);
  latest.current = live;
  useEffect(() => {
    const underWay = new Set<string>();
    const flush = (): void => {
      const now = latest.current;
      for (const question of now.questions) {
        const key = draftKey(now.discussion.channel, question.id);
        const draft = answerDrafts.get()[key];
        if (!draft?.sent || underWay.has(key)) continue;
        underWay.add(key);
        void deliver(now, question, key, draft).finally(() => underWay.delete(key));
      }
    };
    flush();
    const timer = setInterval(flush, RETRY_MS);
    addEventListener("colloquy:send", flush);
    addEventListener("online", flush);
    return () => {
      clearInterval(timer);
      removeEventListener("colloquy:send", flush);
      removeEventListener("online", flush);
    };
  }, []);
}

export function send(key: string, draft: Omit<Draft, "sent" | "refusal">): void {
  saveDraft(key, { ...draft, sent: true, refusal: undefined });
  dispatchEvent(new Event("colloquy:send"));
}
