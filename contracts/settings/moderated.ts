import { z } from "zod";
import { MemberId } from "../panel.js";
import { Minutes, sharedSettings } from "./shared.js";

export const ModeratedSettings = z.strictObject({
  ...sharedSettings,
  host: MemberId.nullable().default(null).describe("Talks with the owner. Defaults to the panel's leader"),
  moderator: MemberId.nullable().default(null).describe("Plans each round. Defaults to the panel's synthesizer"),
  lineup: z.array(MemberId).nullable().default(null).describe("Who may be called. Defaults to the first two others"),
  stances: z.record(MemberId, z.string().min(1).max(1000)).default({}),
  plan_minutes: Minutes.default(10).describe("For a plan and its one retry together"),
});
export type ModeratedSettings = z.infer<typeof ModeratedSettings>;
