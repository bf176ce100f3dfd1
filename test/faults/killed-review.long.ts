import { it } from "vitest";
import { temporalBinary } from "../support/temporal-server.js";
import { expectSamePrdAfterKills } from "./killed-review.js";

const { SEED = "1", KILLED_REVIEWS = "20" } = process.env;

it.skipIf(KILLED_REVIEWS === "0")(`${KILLED_REVIEWS} embedded reviews survive kill -9 (seed ${SEED})`, async () => {
  process.env.COLLOQUY_TEMPORAL_BIN = await temporalBinary();
  console.log({ kills: await expectSamePrdAfterKills(SEED, Number(KILLED_REVIEWS)) });
});
