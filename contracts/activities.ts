import type { Agenda } from "./agenda.js";

/** What a discussion's workflow asks of a worker. Both are safe to retry. */
export interface DiscussionActivities {
  readAgenda(discussionId: string): Promise<Agenda>;
  takeTurn(discussionId: string, turnId: string): Promise<Agenda>;
}
