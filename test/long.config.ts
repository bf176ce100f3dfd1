import { defineConfig } from "vitest/config";

// The checks that take minutes: `npm run faults` and `npm run test:install`.
export default defineConfig({
  test: {
    include: ["test/**/*.long.ts"],
    disableConsoleIntercept: true,
    fileParallelism: false,
    testTimeout: 3 * 60 * 60 * 1000,
    hookTimeout: 120_000,
  },
});
