import { follow } from "./discussion.js";

/** In these formats the order of speakers is a member's decision, so it is in the ledger and no phase is fixed here. */
async function converse(discussionId: string): Promise<void> {
  const discussion = await follow(discussionId);
  while (await discussion.goesOn());
}

export async function hosted(discussionId: string): Promise<void> {
  await converse(discussionId);
}

export async function moderated(discussionId: string): Promise<void> {
  await converse(discussionId);
}

export async function debate(discussionId: string): Promise<void> {
  await converse(discussionId);
}
