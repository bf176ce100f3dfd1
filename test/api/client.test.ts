import { beforeAll, expect, it, vi } from "vitest";
import { createClient } from "../../client/index.js";
import { BRIEF, startApi } from "../support/api.js";

let api: Awaited<ReturnType<typeof startApi>>;
beforeAll(async () => {
  api = await startApi();
});

const clientOver = (send: typeof fetch, retries = 1) =>
  createClient({ url: api.url, token: api.adminToken, fetch: send, retries });

it("applies a command once when its first response is lost", async () => {
  const lossy = vi.fn(fetch).mockImplementationOnce(async (url, init) => {
    await fetch(url, init);
    throw new TypeError("fetch failed");
  });
  const { created } = await clientOver(lossy).submit({ channel: "lossy", brief: { text: BRIEF } });
  expect([created, lossy.mock.calls.length]).toEqual([true, 2]);
});

it("does not repeat what was refused", async () => {
  const counted = vi.fn(fetch);
  await expect(clientOver(counted).pause("nothing")).rejects.toMatchObject({ name: "Refusal", code: "not_found" });
  expect(counted).toHaveBeenCalledTimes(1);
});

it.each([
  [502, "<h1>Bad Gateway</h1>", "unavailable", /HTTP 502.*proxy/],
  [302, "", "unavailable", /HTTP 302/],
  [200, "<h1>Sign in</h1>", "unavailable", /not JSON/],
  [409, '{"code":"of_a_newer_server","detail":"Not now."}', "not_applicable", /^Not now\.$/],
])("explains a foreign answer: %i", async (status, body, code, message) => {
  const answered = clientOver(async () => new Response(body, { status }), 0).me();
  await expect(answered).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

it("says that a stopped server is out of reach", async () => {
  const { app, admin } = await startApi({ db: api.db });
  await app.close();
  await expect(admin.me()).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringMatching(/out of reach/),
  });
});

it("ends a long poll with its caller's reason", async () => {
  const { id, version } = await api.open();
  const polled = api.admin.discussion(id, { after_version: version, wait: 300, signal: AbortSignal.timeout(20) });
  await expect(polled).rejects.toMatchObject({ name: "TimeoutError" });
});

it.each(["", ".", ".."])("sends nothing for the id %j, which would name another route", async (ref) => {
  await expect(api.admin.discussion(ref)).rejects.toMatchObject({ code: "invalid_input" });
});
