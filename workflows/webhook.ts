import { proxyActivities, sleep } from "@temporalio/workflow";
import type { WebhookActivities } from "../contracts/activities.js";

// A receiver's refusal is a result, counted in Postgres. These retries are for our own outages.
const { attemptWebhook } = proxyActivities<WebhookActivities>({
  startToCloseTimeout: "30s",
  retry: { initialInterval: "1s", maximumInterval: "30s" },
});

export async function deliverWebhook(deliveryId: string): Promise<void> {
  for (let ms = await attemptWebhook(deliveryId); ms !== null; ms = await attemptWebhook(deliveryId)) await sleep(ms);
}
