import { z } from "zod";
import { OwnerResolution } from "../../contracts/questions.js";
import { storedCell, useCell } from "./cell.js";

const Choice = z.object({
  resolution: OwnerResolution,
  answer: z.string(),
  option_id: z.string().optional(),
  accept: z.boolean().optional(),
  /** Given by one tap, and so not to be shown in a text field. */
  tapped: z.boolean().optional(),
});
export type Choice = z.infer<typeof Choice>;

const Draft = Choice.extend({
  /** How the question stood when the owner began, so that a draft is never sent against a state that they did not see. */
  basis: z.string(),
  /** The owner has pressed the button, and the server has not yet said yes or no. */
  sent: z.boolean(),
  refusal: z.string().optional(),
});
export type Draft = z.infer<typeof Draft>;

/** By channel and question, so that a draft follows its question into the next revision of the brief. */
export const answerDrafts = storedCell("answers", z.record(z.string(), Draft), {});
const textDrafts = storedCell("texts", z.record(z.string(), z.string()), {});

function replaced<T>(all: Record<string, T>, key: string, value: T | null): Record<string, T> {
  const { [key]: _old, ...rest } = all;
  return value === null ? rest : { ...rest, [key]: value };
}

export function draftKey(channel: string, questionId: string): string {
  return `${questionId} ${channel}`;
}

export function saveDraft(key: string, draft: Draft | null): void {
  answerDrafts.set(replaced(answerDrafts.get(), key, draft));
}

/** As `useState("")`, but kept on this device. */
export function useKeptText(key: string): [string, (text: string) => void] {
  return [useCell(textDrafts)[key] ?? "", (text) => textDrafts.set(replaced(textDrafts.get(), key, text || null))];
}

export function hasDrafts(): boolean {
  return Object.keys({ ...answerDrafts.get(), ...textDrafts.get() }).length > 0;
}

export function forgetDrafts(): void {
  answerDrafts.set({});
  textDrafts.set({});
}
