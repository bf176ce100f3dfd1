import type { Prompt } from "../contracts/briefing.js";

/** No tokenizer fits every provider: about four ASCII characters to a token, and one for each wide character. */
export function roughTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil(Math.max(0, text.length - wide) / 4 + wide);
}

export function promptTokens({ shared, own }: Prompt): number {
  return roughTokens(shared) + roughTokens(own);
}

const replyTokens: Record<string, number> = { blind: 2000, synthesis: 4000, dedup: 1000 };

export function expectedReplyTokens(kind: string): number {
  return replyTokens[kind] ?? 500;
}
