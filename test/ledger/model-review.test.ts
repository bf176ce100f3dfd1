import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Review } from "../support/review.js";

const folder = "../../examples/model-review/";
const read = (name) => readFileSync(new URL(folder + name, import.meta.url), "utf8");
const external = { external: true };
const members = {
  product_pm: external,
  arch: external,
  critic: external,
  lint: { role: "critic", rules: true, required: false },
};

it("replays a review that models wrote, each reply at its first attempt, to the example's PRD", async () => {
  const review = new Review({
    brief: read("clinic-booking.md"),
    members,
    submission: { channel: "play/clinic-booking.md" },
  });
  for (const { accepted, member_id, kind, raw } of JSON.parse(read("replies.json")).steps) {
    if (accepted) {
      review.do({ type: "answer", answers: [{ question_id: accepted, accept: true }], filed: [] });
      continue;
    }
    const turn = review.turnOf(member_id);
    expect(turn.kind).toBe(kind);
    // A reply echoes the digest of its day, which a change to the PRD's layout moves.
    const digest = turn.subject.artifact_digest ?? turn.subject.ledger_digest;
    review.reply(member_id, raw.replace(/\b[0-9a-f]{64}\b/g, digest), turn);
  }
  expect(review.confirm().status).toBe("signed");
  await expect(review.prd).toMatchFileSnapshot(`${folder}clinic-booking.prd.md`);
});
