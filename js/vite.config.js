import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // The page works from any folder of a site.
  base: "./",
  build: { outDir: "../site", emptyOutDir: true },
  // Only as a module can the worker load each half of the package when it is first needed.
  worker: { format: "es" },
});
