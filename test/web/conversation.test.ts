import type { Browser } from "playwright-core";
import { afterAll, beforeAll, it, vi } from "vitest";
import { playConversation } from "../support/conversations.js";
import { playDebate } from "../support/debate.js";
import { eventually, inspect, launchChromium, openTab, press, sees, visit } from "./browser.js";
import { play } from "./panel.js";
import { type Site, startSite } from "./site.js";

vi.setConfig({ testTimeout: 300_000 });

let site: Site;
let browser: Browser;
beforeAll(async () => {
  [site, browser] = await Promise.all([startSite(), launchChromium()]);
});
afterAll(() => Promise.all([site?.stop(), browser?.close()]));

const TOPIC = "# Should we charge for rooms that stand empty?\n\nA third of all bookings are never used.\n";

const opinions = {
  arch: {
    summary: "Release the room; do not charge.",
    body: "Charging needs a link to the finance system.\n\n- A check-in tablet is enough to release a room.\n- We can measure the effect in a month.",
  },
  critic: {
    summary: "Only a charge changes habits.",
    body: "A release frees the room too late for anyone to plan around it.",
    dissent: "Without a charge, people will go on booking rooms just in case.",
  },
};

it.each(["desktop", "phone"] as const)(
  "H7, H25: the owner answers, relays and ends a hosted room on a %s",
  async (device) => {
    const submission = { channel: `empty-rooms-${device}`, brief: { text: TOPIC }, settings: { relayed: ["lawyer"] } };
    const { id } = (await site.admin.submit({ ...submission, format: "hosted" })).discussion;
    const question = "What would you do about empty rooms?";
    const moves = [
      { action: "ask", turns: ["arch", "critic"].map((expert) => ({ expert, question })) },
      { action: "ask_owner", note: "Do teams have budgets of their own?" },
      { action: "ask", turns: [{ expert: "lawyer", question: "May we record who did not turn up?" }] },
      { action: "ask_owner", note: "Is there anything else?" },
      {
        action: "conclude",
        conclusion: "Release rooms first, and look again in a month.",
        open_points: ["Who pays for the tablets?"],
      },
    ];
    const move = () => ({ brief: "Under way.", ...moves.shift() });
    const script = { host: move, summary: move, opinion: (turn) => opinions[turn.member_id] };
    const page = await visit(browser, await site.link(id), device);
    await play(site, id, script);
    await sees(page.locator(".notice"), "Do teams have budgets of their own?");
    await sees(page.getByRole("log"), "Only a charge changes habits.");
    await page.getByLabel("Your message").fill("没有，only departments do.");
    await press(page, "Send");
    await sees(page.locator(".mine"), "only departments do.");

    await play(site, id, script);
    await eventually(() => page.getByLabel("The text to send").inputValue()).toMatch(/^You are lawyer/);
    await press(page, "Relay");
    await page.getByLabel("Paste the whole answer").fill("Yes, if staff are told beforehand.");
    await inspect(page, "relay");
    await press(page, "Go ahead");
    await press(page, "Summary");
    await page.getByLabel("Sum up the answer").fill("Allowed, with notice.");
    await press(page, "Go ahead");
    await sees(page.locator(".message", { hasText: "Yes, if staff are told" }), "relayed by hand");

    await play(site, id, script);
    await page.getByRole("button", { name: "End", exact: true }).click();
    await press(page, "Go ahead");
    await sees(page, "The panel is working");
    await play(site, id, script);
    await sees(page, "Concluded without full agreement");
    await sees(page.getByRole("log"), "Without a charge, people will go on booking");
    await inspect(page, "hosted");
    await openTab(page, "Progress");
    await sees(page, "It started");
    await inspect(page, "hosted-progress");
  },
);

it("the owner takes part in a moderated discussion, and acts on one member", async () => {
  const { id } = (await site.admin.submit({ channel: "chat", brief: { text: TOPIC }, format: "moderated" })).discussion;
  const page = await visit(browser, await site.link(id));
  await play(site, id, playConversation);
  await press(page, "Critic");
  await page.keyboard.type("What could go wrong?");
  await press(page, "Send");
  await sees(page.locator(".mine"), "@critic What could go wrong?");
  await play(site, id, playConversation);
  await sees(page.getByRole("log"), "The view of critic.");
  await press(page, "Skip");
  await press(page.getByRole("group", { name: "Which member?" }), "Critic");
  await inspect(page, "moderated");
  await press(page, "Go ahead");
  await eventually(async () => (await site.admin.discussion(id)).conversation?.details.skipped).toEqual(["critic"]);
});

it("a debate names each speaker by its role, and folds away what was retracted", async () => {
  const submission = { channel: "debate", brief: { text: TOPIC }, settings: { start: true } };
  const { id } = (await site.admin.submit({ ...submission, format: "debate" })).discussion;
  const page = await visit(browser, await site.link(id));
  await play(site, id, playDebate);
  await sees(page.locator(".message header", { hasText: "played by" }), "Ada");
  await inspect(page, "debate");
  await press(page, "Undo");
  await press(page, "Go ahead");
  await sees(page, "Retracted: ");
});
