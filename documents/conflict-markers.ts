import { Refusal } from "../contracts/refusal.js";

/** `=======` alone underlines a heading, so only the two outer markers count. */
export function refuseConflictMarkers(text: string, name: string, mend: string): void {
  const at = text.search(/^(<{7}|>{7})( .*)?$/m);
  if (at < 0) return;
  const line = text.slice(0, at).split("\n").length;
  throw new Refusal("invalid_input", `${name}:${line}: this is a merge-conflict marker. ${mend}`);
}
