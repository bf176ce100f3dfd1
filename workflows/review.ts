import { follow } from "./discussion.js";

/**
 * The review protocol. The ledger ends each phase, and freezes before synthesis, in the transaction of the reply or
 * answer that completes it. A blocker, an amendment or a new member sends the discussion back to an earlier phase.
 */
export async function review(discussionId: string): Promise<void> {
  const discussion = await follow(discussionId);
  do {
    await discussion.during("blind");
    await discussion.during("dedup");
    await discussion.during("cross_review");
    await discussion.during("synthesis");
    await discussion.during("sign_off");
  } while (await discussion.goesOn());
}
