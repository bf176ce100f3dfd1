import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { OWNER_QUESTION } from "../support/mock-model.js";
import * as brief from "./briefs.js";
import { card, eventually, inspect, launchChromium, openTab, press, sees, visit } from "./browser.js";
import { askedBy, play, review } from "./panel.js";
import { type Site, startSite } from "./site.js";

vi.setConfig({ testTimeout: 300_000 });

let site: Site;
let browser: Browser;
beforeAll(async () => {
  [site, browser] = await Promise.all([startSite(), launchChromium()]);
});
afterAll(() => Promise.all([site?.stop(), browser?.close()]));

const find = async (id: string, text: string) =>
  (await site.admin.questions(id, { all: true })).find(({ question }) => question === text);

const rooms = {
  blind: ({ member_id }) => ({
    questions: {
      product_pm: [brief.release, brief.warning],
      critic: [brief.approval, brief.visitors, brief.calendar],
    }[member_id],
  }),
  dedup: ({ prompt }) => ({
    cross_review_requests: [
      {
        question_id: prompt
          .split("\n")
          .findLast((line) => /^q-\w+ /.test(line) && line.includes(brief.VISITORS))
          .split(" ")[0],
        target_member_ids: ["arch"],
        prompt: "Does the brief settle this?",
      },
    ],
  }),
  cross_review: async ({ discussion_id, question_id }) =>
    question_id === (await find(discussion_id, brief.VISITORS))?.id
      ? {
          outcome: "resolved",
          summary: "The booking rules cover it.",
          answer: "No. Only employees book.",
          evidence_refs: [{ source: "brief", quote: "Visitors cannot book rooms themselves." }],
        }
      : {
          summary: "The brief names no calendar system.",
          disagreements: [
            { member: "critic", claim: "The calendar need not be known yet.", reason: "Both candidates speak CalDAV." },
          ],
        },
};

describe.each(["desktop", "phone"] as const)("on a %s", (device) => {
  it("takes a review from the link to the confirmation", async () => {
    const { id } = await review(site, { text: brief.ROOMS, script: rooms });
    const { url } = await site.cli("link", id);
    const token = url.split("/").at(-2);
    const page = await visit(browser, url, device);
    await sees(card(page, brief.RELEASE), "released after a short while");
    expect(page.url()).not.toContain(token);
    await sees(card(page, brief.VISITORS), "This is probably answered already");
    await sees(card(page, brief.VISITORS).getByRole("button"), "No. Only employees book.");
    await sees(card(page, brief.CALENDAR), "Architect could not settle it");
    await inspect(page, "questions");

    if (device === "desktop") await page.keyboard.press("1");
    else await page.getByRole("button", { name: "10 minutes" }).tap();
    await sees(card(page, brief.RELEASE), "Answered");
    expect((await find(id, brief.RELEASE))?.resolution).toMatchObject({ option_id: "ten", via: "option" });
    await press(card(page, brief.WARNING), "Yes, by a notification");
    await press(card(page, brief.APPROVAL), "Decide later");
    await inspect(page, "writing");
    await press(page, "Leave it for later");
    await press(card(page, brief.CALENDAR), "Write my own");
    await page.getByLabel("Your answer").fill("Outlook");
    await press(page, "Send answer");
    await sees(page, "1 optional question");

    await openTab(page, "PRD");
    await sees(page, "The PRD is being written");
    await play(site, id);
    await sees(page, "Important, and left for later");
    expect(await page.getByText("no person chose").count()).toBe(0);
    await sees(page.locator(".side"), "The calendar need not be known yet.");
    await press(page, "Ask for changes");
    await page.getByLabel("What should change?").fill("Say that the aim is fewer empty rooms.");
    await press(page, "Send it back");
    await sees(page, "The PRD is being written");
    const summary = "What the brief asks for, with fewer empty rooms as the aim.";
    const { artifact } = await play(site, id, { synthesis: () => ({ summary }) });
    await sees(page, summary);
    await sees(page, "Confirm this PRD");
    await inspect(page, "prd");
    await press(page.locator(".switch"), "Changes");
    await sees(page.locator("ins"), "empty");
    await sees(page.locator("del"), "decisions");
    await inspect(page, "changes");
    await press(page, "Coverage");
    await sees(page, "Bookings are kept for 12 months");
    await inspect(page, "coverage");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    expect(readFileSync(await download.path(), "utf8")).toBe((await site.admin.prd(id)).markdown);

    await press(page, "Confirm this PRD");
    await sees(page, "The reviewers signed this PRD");
    expect(await site.admin.discussion(id)).toMatchObject({ status: "signed", confirmation: "owner", artifact });

    await openTab(page, "Ask");
    await press(page, "Architect");
    await page.keyboard.type("Why ten minutes?");
    await press(page, "Send");
    await sees(page, "Waiting for Architect");
    await play(site, id, { message: () => ({ text: "Most bookings last **half an hour**." }) });
    await sees(page.locator("strong"), "half an hour");
    await inspect(page, "conversation");
    await openTab(page, "Progress");
    await sees(page, "Product manager wrote draft 2 of the PRD");
    await inspect(page, "progress");
    expect(site.log()).toContain("/confirm");
    expect(site.log()).not.toContain(token);
  });

  it("Q6: shows fifty Chinese questions five at a time, and all of them on the map", async () => {
    const { id, questions } = await review(site, { text: brief.COUPONS, script: askedBy("critic", brief.fifty) });
    const page = await visit(browser, await site.link(id), device);
    const shown = () => page.locator("article h3").allTextContents();
    const texts = questions.map(({ question }) => question);
    await eventually(shown).toEqual(texts.slice(0, 5));
    expect(await page.locator("article h3").first().getAttribute("lang")).toBe("zh");
    await inspect(page, "fifty");
    await press(page, "Show the next 5");
    await eventually(shown).toEqual(texts.slice(5, 10));

    await site.admin.answer(id, {
      answers: questions.slice(0, 7).map((one) => ({ question_id: one.id, accept: true })),
    });
    await openTab(page, "Map");
    await sees(page.locator(".legend"), "Settled");
    await eventually(() => page.locator(".stop").count()).toBe(50);
    await eventually(() => page.locator(".railway path").count()).toBe(
      brief.fifty.flatMap((one) => one.depends_on).length,
    );
    await inspect(page, "map");
    await page.getByRole("link", { name: "Comes later" }).first().click();
    await sees(page, "It waits for the answer to:");
  });

  it("V3: puts the earlier answer beside the new text, and says that a newer version exists", async () => {
    const first = await review(site, { text: brief.ROOMS, script: askedBy("critic", [brief.release]) });
    const question_id = first.questions[0].id;
    await site.admin.answer(first.id, { answers: [{ question_id, option_id: "ten" }] });
    const quote = "A room is held for 15 minutes after the start.";
    const superseded_questions = [{ question_id, reason: "The brief now gives 15 minutes.", quote }];
    const text = `${brief.ROOMS}\n${quote}\n`;
    const { id } = await review(site, {
      text,
      channel: first.channel,
      script: { blind: () => ({ superseded_questions }) },
    });

    const page = await visit(browser, await site.link(first.id), device);
    await page.getByRole("link", { name: "Open the newest" }).click();
    await sees(page.locator(".pair > :first-child"), "10 minutes");
    await sees(page.locator(".pair > :last-child"), quote);
    await inspect(page, "reopened");
    await press(page, "Keep the earlier answer");
    await sees(page, "No questions for you right now");
    expect((await find(id, brief.RELEASE))?.resolution?.answer).toBe("10 minutes");
  });
});

describe("answering", () => {
  const three = () =>
    review(site, { text: brief.ROOMS, script: askedBy("critic", [brief.release, brief.approval, brief.visitors]) });

  it("Q5: assumes, puts out of scope, dismisses and amends by keyboard alone", async () => {
    const { id, questions } = await three();
    const page = await visit(browser, await site.link(id));
    for (const [index, key] of ["a", "o", "d"].entries()) {
      await page.locator(`#${questions[index].id}:focus`).waitFor();
      await page.keyboard.press(key);
      await page.locator("textarea:focus").waitFor();
      if (key === "o") await page.keyboard.type("a later 1");
      await page.keyboard.press("Control+Enter");
    }
    await sees(page, "No questions for you right now");
    const settled = await Promise.all(questions.map(async ({ question }) => (await find(id, question))?.resolution));
    expect(settled).toMatchObject([
      { resolution: "assumption", answer: "10 minutes" },
      { resolution: "out_of_scope", answer: "a later 1" },
      { resolution: "dismissed" },
    ]);

    await page.getByText("Settled (3)").press("Enter");
    await card(page, brief.RELEASE).getByRole("button", { name: "Change" }).press("Enter");
    await sees(page, "20 minutes");
    await page.keyboard.press("2");
    await eventually(async () => (await find(id, brief.RELEASE))?.resolution?.answer).toBe("20 minutes");
  });

  async function answeringAfterSignOff() {
    const { id } = await review(site, {
      text: brief.ROOMS,
      script: askedBy("critic", [brief.visitors]),
      unattended: true,
    });
    const page = await visit(browser, await site.link(id));
    await sees(page, "Signed off without your confirmation");
    await page.getByText("Optional, and still open").click();
    await page.getByRole("link", { name: brief.VISITORS }).click();
    await press(page, "Write my own");
    await page.getByLabel("Your answer").fill("Only with a host");
    return { id, page };
  }

  it("S1: an answer after sign-off leads on to the successor", async () => {
    const { id, page } = await answeringAfterSignOff();
    await press(page, "Send answer");
    await sees(page, "The panel is working");
    await eventually(() => page.url()).not.toContain(id);
  });

  it("does not lead an owner to the successor who has gone to the inbox meanwhile", async () => {
    const { page } = await answeringAfterSignOff();
    const stored = () => page.evaluate("JSON.stringify(localStorage)");
    await eventually(stored).toContain("Only with a host");
    await page.route("**/answers", async (route) => {
      await page.getByRole("link", { name: "Inbox" }).click();
      await page.getByRole("heading", { name: "Inbox" }).waitFor();
      await route.continue();
    });
    await press(page, "Send answer");
    await eventually(stored).not.toContain("Only with a host");
    expect(await page.evaluate("location.hash")).toBe("#/");
  });

  it("keeps what was typed through a reload, and sends it after a lost connection and another reload", async () => {
    const { id } = await three();
    const page = await visit(browser, await site.link(id));
    await press(card(page, brief.APPROVAL), "Write my own");
    await page.getByLabel("Your answer").fill("前台 approves it");
    await page.reload();
    await eventually(() => page.getByLabel("Your answer").inputValue()).toBe("前台 approves it");

    await page.route("**/v1/**", (route) => route.abort());
    await press(page, "Send answer");
    await sees(page, "It will be sent as soon as the server can be reached");
    await site.admin.answer(id, { answers: [{ question_id: (await find(id, brief.RELEASE)).id, accept: true }] });
    await sees(page, "No connection.");
    await inspect(page, "offline");
    await page.reload();
    await sees(page, "The server cannot be reached");
    expect((await find(id, brief.APPROVAL))?.status).toBe("open");
    await page.unroute("**/v1/**");
    await sees(card(page, brief.APPROVAL), "Answered");
    expect((await find(id, brief.APPROVAL))?.resolution?.answer).toBe("前台 approves it");
  });

  it.each(["typing", "sending"])("says so when someone else answered first while I was %s", async (doing) => {
    const { id } = await three();
    const page = await visit(browser, await site.link(id));
    await press(card(page, brief.APPROVAL), "Write my own");
    await page.getByLabel("Your answer").fill("Reception approves it.");
    const question_id = (await find(id, brief.APPROVAL)).id;
    const rival = () => site.admin.answer(id, { answers: [{ question_id, answer: "It waits." }] });
    if (doing === "typing") await rival();
    else {
      await page.route("**/answers", (route) => rival().then(() => route.continue()), { times: 1 });
      await press(page, "Send answer");
    }
    await sees(page, "Someone else answered first");
    await page.reload();
    await sees(page.locator(".pair > :first-child"), "It waits.");
    await sees(page.locator(".pair > :last-child"), "Reception approves it.");
    await inspect(page, "overtaken");
    expect((await find(id, brief.APPROVAL))?.resolution?.answer).toBe("It waits.");

    await press(page, doing === "typing" ? "Keep theirs" : "Replace it with mine");
    await sees(page, "Settled (1)");
    const stands = doing === "typing" ? "It waits." : "Reception approves it.";
    await eventually(async () => (await find(id, brief.APPROVAL))?.resolution?.answer).toBe(stands);
  });
});

describe("steering", () => {
  it("B4, B5: retries and excuses a member, approves an invitation, pauses and resumes", async () => {
    const member_invitations = [
      {
        member_id: "security_reviewer",
        profile_id: "security_reviewer",
        reason: "Bookings show who meets whom.",
        source_refs: ["brief"],
      },
    ];
    const script = {
      blind: ({ member_id }) =>
        ({ critic: { fail: "The provider refused the key." }, product_pm: { member_invitations } })[member_id],
    };
    const { id } = await review(site, { text: brief.ROOMS, script });
    const page = await visit(browser, await site.link(id), "phone");
    await sees(page, "The provider refused the key.");
    await inspect(page, "stalled");
    await press(page, "Try again");
    await sees(page, "The panel is working");
    await play(site, id, script);
    await press(page, "Go on without Critic");
    await sees(page, "Bookings show who meets whom.");
    await inspect(page, "invitation");
    await press(page, "Invite");
    await openTab(page, "Progress");
    await sees(page, "Security reviewer joined the panel");
    await sees(page, "Critic was excused");
    await press(page, "Pause");
    await sees(page, "This is paused");
    expect((await site.admin.discussion(id)).status).toBe("paused");
    await press(page, "Resume");
    await sees(page, "It was resumed");
  });

  it("raises a spent budget", async () => {
    const submission = { channel: "budget", brief: { text: brief.ROOMS }, model: "openai/m", max_tokens: 500 };
    const { discussion } = await site.admin.submit(submission);
    const page = await visit(browser, await site.link(discussion.id));
    await page.getByLabel("New limit, in tokens").fill("400000");
    await inspect(page, "budget");
    await press(page, "Raise it and go on");
    await sees(page, OWNER_QUESTION);
    expect((await site.admin.dossier(discussion.id)).policy.max_tokens).toBe(400_000);
  });

  it("S6: allows one more rewrite", async () => {
    const sign_off = () => ({
      verdict: "blocked",
      blocker_kind: "revision_request",
      blocker_question: "AC-1 is vague.",
    });
    let draft = 0;
    const synthesis = () => ({ summary: `Draft ${++draft}.` });
    const { id } = await review(site, { text: brief.ROOMS, script: { sign_off, synthesis } });
    const page = await visit(browser, await site.link(id));
    await press(page, "Allow one more rewrite");
    await sees(page, "The panel is working");
    expect((await play(site, id)).awaiting_confirmation).toBe(true);
  });
});

describe("getting in", () => {
  it("signs in by a pasted token, lists what waits, and forgets the token on signing out", async () => {
    await review(site, { text: brief.ROOMS, script: askedBy("critic", [brief.release]) });
    const page = await visit(browser, site.url);
    for (const wrong of ["clq_wrong", "令牌"]) {
      await page.getByLabel("Link or token").fill(wrong);
      await press(page, "Sign in");
      await sees(page, "The server does not accept that token");
    }
    await inspect(page, "sign-in");
    const { token } = await site.admin.createToken({ role: "owner" });
    await page.getByLabel("Link or token").fill(` ${token} `);
    await press(page, "Sign in");
    await sees(page, "1 question for you");
    await inspect(page, "inbox");
    await press(page, "Sign out");
    await sees(page, "The easiest way in");
    expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain(token);
  });

  it("holds links to two channels in one inbox, and a draft outlives a withdrawn link", async () => {
    const one = await review(site, { text: brief.ROOMS, script: askedBy("critic", [brief.approval]) });
    const other = await review(site, { text: brief.COUPONS });
    const link = await site.admin.link(one.id);
    const page = await visit(browser, link.url, "phone");
    await page.goto(await site.link(other.id));
    await page.getByRole("link", { name: "Inbox" }).click();
    await sees(page, "Ready for you to confirm");
    await eventually(() => page.locator(".inbox-row").count()).toBe(2);
    await inspect(page, "inbox");
    await page.getByRole("link", { name: "Meeting room booking" }).click();
    await press(page, "Write my own");
    await page.getByLabel("Your answer").fill("Reception");
    const revoke = () => site.admin.revokeToken(link.token_id);
    await page.route("**/answers", (route) => revoke().then(() => route.continue()), { times: 1 });
    await press(page, "Send answer");
    await sees(page, "This link no longer works");
    await inspect(page, "expired");
    await page.getByLabel("Link or token").fill(await site.link(one.id));
    await press(page, "Sign in");
    await sees(page, "No questions for you right now");
    expect((await find(one.id, brief.APPROVAL))?.resolution?.answer).toBe("Reception");
  });

  it("stays in the inbox when the owner leaves a discussion just as it opens", async () => {
    const { id } = await review(site, { text: brief.ROOMS });
    const page = await visit(browser, site.url);
    // The page hears of a click in a later task. This makes that gap wide enough for its effects to run in.
    await page.addInitScript(`
      addEventListener("hashchange", (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        setTimeout(() => {
          dispatchEvent(new Event("hashchange"));
          window.heardAt = location.hash;
        }, 500);
      });
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".tabs")) return;
        observer.disconnect();
        document.querySelector(".brand").click();
      }).observe(document, { childList: true, subtree: true });
    `);
    await page.goto("about:blank");
    await page.goto(await site.link(id));
    await eventually(() => page.evaluate("window.heardAt")).toBeDefined();
    expect(await page.evaluate("window.heardAt")).toBe("#/");
    await page.getByRole("heading", { name: "Inbox" }).waitFor();
  });

  it("explains an expired link", async () => {
    const { id } = await review(site, { text: brief.ROOMS });
    const { url, expires_at } = await site.admin.link(id, { expires_in_seconds: 1 });
    await eventually(Date.now).toBeGreaterThan(Date.parse(expires_at));
    await sees(await visit(browser, url), "This link no longer works");
  });
});

it("keeps script, HTML and remote images inert in a brief, a question, the PRD and a message", async () => {
  // Another origin than the page's, and still this test's own server.
  const elsewhere = site.url.replace("127.0.0.1", "localhost");
  const html = `<img src="${elsewhere}/a.png" onerror="window.ran=1"><script>window.ran=1</script><style>*{display:none}</style>`;
  const markdown = `![pixel](${elsewhere}/b.png) [run](javascript:window.ran=1) [run](JaVa&#115;cript:window.ran=1) [data](data:text/html,x) [move](#/link/x) [fine](${elsewhere}/fine) ![ref][r]`;
  const hostile = `${html} ${markdown}`;
  const text = `# Title ${html}\n\nRooms are booked. ${hostile}\n\n- ${markdown}\n\n[r]: ${elsewhere}/c.png\n`;
  const options = [
    { id: "a", label: html, description: markdown },
    { id: "b", label: "No" },
  ];
  const question = {
    id: "q1",
    question: hostile,
    why_it_matters: hostile,
    options,
    anchors: [{ quote: "Rooms are booked." }],
  };
  const { id } = await review(site, { text, script: askedBy("critic", [question]) });
  const page = await visit(browser, await site.link(id), "phone");
  const isInert = async () => {
    await sees(page.locator("main > .stack > .tabs ~ *"), "<script>window.ran=1</script>");
    expect(await page.locator("body :is(img, script, style, iframe, object, [onerror])").count()).toBe(0);
    const targets = await page.locator("main a").evaluateAll((links) => links.map((a) => a.getAttribute("href")));
    expect(targets.filter((href) => !href.startsWith(`#/d/${id}`) && !href.startsWith(elsewhere))).toEqual([]);
    expect(await page.evaluate("window.ran")).toBeUndefined();
  };

  await sees(page.locator(".excerpt"), "onerror");
  await isInert();
  await inspect(page, "hostile");
  await page.locator(".offer").first().click();
  await sees(page, "No questions for you right now");
  await site.admin.speak(id, `@arch ${hostile}`);
  await play(site, id, {
    synthesis: () => ({ title: html, summary: hostile }),
    sign_off: () => ({ summary: hostile }),
    message: () => ({ text: `${hostile}\n\n${html}\n\n[r]: ${elsewhere}/c.png` }),
  });
  for (const tab of ["PRD", "Map", "Progress", "Ask"]) {
    await openTab(page, tab);
    await page.locator(".tabs [aria-current]", { hasText: tab }).waitFor();
    await isInert();
  }
  await sees(page, "[Image not loaded: pixel]");
  expect(await page.getByRole("link", { name: "fine" }).getAttribute("rel")).toBe("noopener noreferrer");
  const policy = (await fetch(site.url)).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|https?:|\*/);
});
