import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The Markdown parser's browser build decodes entities through innerHTML. Its worker build uses a table.
  resolve: { conditions: ["worker", ...defaultClientConditions] },
  build: { assetsInlineLimit: 0, modulePreload: false },
});
