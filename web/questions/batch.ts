import { useRef, useState } from "preact/hooks";
import type { Question } from "../../contracts/questions.js";

export const BATCH_SIZE = 5;

export interface Batch {
  ids: string[];
  /** How many on the frontier are not in it. */
  rest: number;
  skip(): void;
}

/**
 * The five questions on the page. They keep their places until all are settled or the owner asks for others,
 * so that nothing moves under a finger when the frontier changes.
 */
export function useBatch(frontier: Question[]): Batch {
  const held = useRef<string[]>([]);
  const [skipped, setSkipped] = useState<string[]>([]);
  const open = frontier.map(({ id }) => id);
  const queue = open.toSorted((a, b) => skipped.indexOf(a) - skipped.indexOf(b));
  const kept = held.current.some((id) => open.includes(id)) ? held.current : [];
  const ids = [...new Set([...kept, ...queue])].slice(0, BATCH_SIZE);
  held.current = ids;
  return {
    ids,
    rest: open.filter((id) => !ids.includes(id)).length,
    skip() {
      held.current = [];
      setSkipped([...skipped.filter((id) => !ids.includes(id)), ...ids]);
    },
  };
}
