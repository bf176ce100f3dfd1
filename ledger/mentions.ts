/** `@name`, but not the middle of an address or a path. Text in any script may come right before it. */
const MENTION = /(?<![\w@./-])[@＠]([A-Za-z][\w-]*)/g;

export interface Mentions {
  all: boolean;
  members: string[];
  unknown: string[];
}

export function mentionsIn(text: string, memberIds: string[]): Mentions {
  const found: Mentions = { all: false, members: [], unknown: [] };
  for (const [, name = ""] of text.matchAll(MENTION)) {
    const id = memberIds.find((one) => one.toLowerCase() === name.toLowerCase());
    if (name.toLowerCase() === "all") found.all = true;
    else if (id === undefined) found.unknown.push(name);
    else if (!found.members.includes(id)) found.members.push(id);
  }
  return found;
}
