import { defineConfig } from "vitest/config";

// Run by `npm run test:clients` alone. The files are not named *.test.ts, so `npm test` never starts a real agent.
export default defineConfig({
  test: {
    include: ["test/clients/*.clients.ts"],
    setupFiles: "test/clients/isolation.ts",
    fileParallelism: false,
    reporters: "verbose",
    testTimeout: 900_000,
  },
});
