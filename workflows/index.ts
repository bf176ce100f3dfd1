// A discussion's workflow is named after its format.
export { debate, hosted, moderated } from "./conversations.js";
export { review } from "./review.js";
export { deliverWebhook } from "./webhook.js";
