import { codeSpan, inline } from "./markdown.js";

const JOINER = "\u2060";

/** GitHub and GitLab turn these into a mention, a cross-reference or a link, even after a backslash. */
function defused(text: string): string {
  return text
    .replace(/[@#!](?=[\w-])/g, `$&${JOINER}`)
    .replace(/:(?=\/\/)|(?<=www)(?=\.)|(?<=\bGH)(?=-\d)/gi, `$&${JOINER}`)
    .replace(/^\s*\//, `${JOINER}/`);
}

/** Someone's words in a pull request's comment, where they notify nobody, link nowhere and give no quick action. */
export function inComment(text: string): string {
  return inline(defused(text));
}

export function codeInComment(text: string): string {
  return codeSpan(text.replace(/@(?=[\w-])/g, `@${JOINER}`));
}
