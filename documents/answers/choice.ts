import { textIdentity } from "../../contracts/digest.js";
import type { Option } from "../../contracts/questions.js";
import { nearest } from "../nearest.js";

/** The option that a person means by its id, its label or its number, in any letter case. */
export function optionMeant(typed: string, options: Option[]): Option | undefined {
  const said = textIdentity(typed);
  const bare = (text: string): string => textIdentity(text).replace(/[.。]$/, "");
  const named =
    options.find(({ id }) => id === typed) ??
    options.find(({ label }) => textIdentity(label) === said) ??
    options.find(({ id }) => textIdentity(id) === said) ??
    options.find(({ id, label }) => bare(label) === bare(typed) || bare(id) === bare(typed));
  const number = /^(?:option[ _-]?|#|\()?(\d)[.)]?$/.exec(said)?.[1];
  return named ?? (number === undefined ? undefined : options[Number(number) - 1]);
}

/** A slip in an option's id would otherwise go into the PRD as the owner's own words. */
export function isMistypedOption(typed: string, options: Option[]): boolean {
  const said = textIdentity(typed);
  if (options.length === 0) return false;
  const numbered = /^([a-z]{4,8})[ _-]?\d$/.exec(said)?.[1];
  if (numbered !== undefined && nearest(numbered, ["option"])?.close) return true;
  return options.some(({ id }) => /^[a-z_-]{6,}$/.test(said) && isOneSlipFrom(said, id.toLowerCase()));
}

function isOneSlipFrom(typed: string, id: string): boolean {
  let start = 0;
  while (start < typed.length && typed[start] === id[start]) start++;
  const [a, b] = [typed.slice(start), id.slice(start)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return start > 0 && (isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1));
}

export function notAnOption(typed: string, id: string, options: Option[]): string {
  const ids = options.map((option) => option.id);
  const choose =
    ids.length > 0
      ? `Choose ${[ids.slice(0, -1).join(", "), ids.at(-1)].filter(Boolean).join(" or ")}, or write`
      : "Write";
  return `"${typed}" is not an option of ${id}. ${choose} your own answer.`;
}
