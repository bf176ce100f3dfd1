import { z } from "zod";
import { MemberId, Policy } from "./panel.js";

export const Agent = z.enum(["claude", "codex", "gemini"]);
export type Agent = z.infer<typeof Agent>;

/** Exactly one backend: `rules`, `external`, `command`, `agent` (with or without `model`), or `model`. */
export const MemberConfig = z.strictObject({
  role: z.string().optional().describe("A built-in role or a Markdown file; defaults to the member's id"),
  required: z.boolean().default(true),
  blind: z.boolean().default(true).describe("False spares a dedicated synthesizer the blind answer"),
  rules: z.boolean().optional(),
  external: z.boolean().optional(),
  model: z.string().optional(),
  base_url: z.url({ protocol: /^https?$/ }).optional(),
  api_key_env: z.string().optional(),
  agent: Agent.optional(),
  command: z.union([z.string(), z.array(z.string()).min(1)]).optional(),
});
export type MemberConfig = z.infer<typeof MemberConfig>;

export const PanelConfig = z.strictObject({
  leader: MemberId.optional(),
  synthesizer: MemberId.optional(),
  members: z.record(MemberId, MemberConfig),
});
export type PanelConfig = z.infer<typeof PanelConfig>;

export const Config = z.strictObject({
  panels: z.record(z.string(), PanelConfig).default({}),
  catalogue: z.record(MemberId, MemberConfig).default({}),
  policy: Policy.prefault({}),
  briefs: z.array(z.string()).default([]),
});
export type Config = z.infer<typeof Config>;
