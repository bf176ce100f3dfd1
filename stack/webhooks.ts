import { WorkflowExecutionAlreadyStartedError } from "@temporalio/client";
import type { Logger } from "pino";
import type { Service } from "../service/service.js";
import { dispatchWebhooks } from "../service/webhooks/dispatch.js";
import type { TemporalClient } from "./workflow-runs.js";

export function startWebhooks(
  service: Service,
  { client, promptly }: TemporalClient,
  taskQueue: string,
  log: Logger,
): () => Promise<void> {
  async function startWorkflow(id: string): Promise<void> {
    const options = { taskQueue, workflowId: `${taskQueue}/webhook/${id}`, args: [id] };
    try {
      await promptly(() => client.workflow.start("deliverWebhook", options));
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  }
  return dispatchWebhooks(service, startWorkflow, log);
}
