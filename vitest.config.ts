import { defineConfig } from "vitest/config";

// These folders need no server and no build, and a run of only them starts none.
const pure = ["test/{contracts,ledger,replies,documents,members,simulation,scripts}/**/*.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: "pure", include: pure } },
      {
        extends: true,
        test: {
          name: "servers",
          include: ["test/**/*.test.ts"],
          exclude: pure,
          globalSetup: "test/support/global-setup.ts",
        },
      },
    ],
  },
});
