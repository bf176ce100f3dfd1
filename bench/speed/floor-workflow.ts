import { proxyActivities } from "@temporalio/workflow";
import type { Step } from "./shape.js";

const { call } = proxyActivities<{ call(model: string, step: Step): Promise<void> }>({
  startToCloseTimeout: "1 minute",
});

export async function floor(model: string, steps: Step[]): Promise<void> {
  const done = new Map<string, Promise<void>>();
  for (const step of steps) {
    done.set(
      step.name,
      Promise.all(step.after.map((name) => done.get(name))).then(() => call(model, step)),
    );
  }
  await Promise.all(done.values());
}
