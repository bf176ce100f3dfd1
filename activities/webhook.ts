import { ApplicationFailure } from "@temporalio/activity";
import type { Logger } from "pino";
import type { WebhookActivities } from "../contracts/activities.js";
import type { Service } from "../service/service.js";
import { attemptDelivery } from "../service/webhooks/attempt.js";

export function createWebhookActivities(service: Service, log: Logger): WebhookActivities {
  return {
    attemptWebhook: (deliveryId) =>
      attemptDelivery(service, deliveryId, log).catch((err: unknown) => {
        log.warn({ err, delivery_id: deliveryId }, "an activity failed");
        throw ApplicationFailure.create({ type: "unavailable", message: "See the worker's log.", category: "BENIGN" });
      }),
  };
}
