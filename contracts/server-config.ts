import { z } from "zod";

const HttpUrl = z.url({ protocol: /^https?$/ });

export const VariableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, never its value");

export const ServerConfig = z.strictObject({
  public_url: HttpUrl.optional().describe("Where people reach this server, for links and webhooks"),
  requests_per_minute: z.int().min(0).default(12_000).describe("For each token and process. 0 is no limit"),
});

export const WebhookEvent = z.enum(["needs_owner", "stalled", "signed", "concluded", "closed"]);
export type WebhookEvent = z.infer<typeof WebhookEvent>;

export const WebhookConfig = z
  .strictObject({
    url: HttpUrl.optional(),
    url_env: VariableName.optional().describe("For an address that is itself a secret, as Slack's are"),
    secret_env: VariableName.optional().describe("Holds the signing secret: `whsec_` and base64"),
    format: z.enum(["json", "slack"]).default("json"),
    events: z.array(WebhookEvent).min(1).default(WebhookEvent.options),
    channels: z.array(z.string()).min(1).optional().describe("Names, in which `*` stands for any text"),
  })
  .refine((hook) => (hook.url === undefined) !== (hook.url_env === undefined), "needs either `url` or `url_env`")
  .refine((hook) => hook.format === "slack" || hook.secret_env !== undefined, "needs `secret_env`, to be signed");
export type WebhookConfig = z.infer<typeof WebhookConfig>;
