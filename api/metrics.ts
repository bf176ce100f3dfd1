import type { Histogram, Registry } from "prom-client";
import { Status } from "../contracts/discussion.js";
import type { Service } from "../service/service.js";
import { readTotals } from "../store/totals.js";

type Labels = { method: string; route: string; status: number };

export interface Metrics {
  observe(labels: Labels, seconds: number): void;
  render(): Promise<{ type: string; text: string }>;
}

/** A process that lasts one command makes fewer requests than this, and so never loads the library. */
const BACKLOG = 1000;

export function createMetrics({ db }: Service): Metrics {
  const backlog: [Labels, number][] = [];
  let durations: Histogram | undefined;
  let loading: Promise<() => Promise<Registry>> | undefined;

  async function load(): Promise<() => Promise<Registry>> {
    const prom = await import("prom-client");
    const registry = new prom.Registry();
    const registers = [registry];
    prom.collectDefaultMetrics({ register: registry });
    durations = new prom.Histogram({
      name: "colloquy_http_request_duration_seconds",
      help: "Requests to this process, long polls included",
      labelNames: ["method", "route", "status"],
      buckets: [0.005, 0.025, 0.1, 0.25, 1, 5, 30],
      registers,
    });
    for (const [labels, seconds] of backlog.splice(0)) durations.observe(labels, seconds);
    const gauge = (name: string, help: string, ...labelNames: string[]): InstanceType<typeof prom.Gauge> =>
      new prom.Gauge({ name: `colloquy_${name}`, help, labelNames, registers });
    const discussions = gauge("discussions", "Discussions in the database", "status");
    const wakeups = gauge("wakeups_owed", "Discussions whose last command has not reached Temporal");
    const webhooks = gauge("webhook_deliveries", "Webhook deliveries of the last 30 days", "state");

    return async () => {
      const totals = await readTotals(db);
      for (const status of Status.options) discussions.set({ status }, totals.discussions[status] ?? 0);
      for (const [state, count] of Object.entries(totals.webhooks)) webhooks.set({ state }, count);
      wakeups.set(totals.wakeups_owed);
      return registry;
    };
  }

  return {
    observe(labels, seconds): void {
      if (durations) durations.observe(labels, seconds);
      else if (backlog.push([labels, seconds]) >= BACKLOG) loading ??= load();
    },
    async render(): Promise<{ type: string; text: string }> {
      loading ??= load();
      const registry = await (await loading)();
      return { type: registry.contentType, text: await registry.metrics() };
    },
  };
}
