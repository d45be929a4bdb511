import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { inlineImportsForVite } from "./scripts/inline-imports.ts";

const root = fileURLToPath(new URL(".", import.meta.url));

export default defineConfig({
  plugins: [inlineImportsForVite()],
  resolve: {
    alias: [
      { find: /^@hipts\/([\w-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^hipts$/, replacement: `${root}src/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts", "{packages,apps}/*/test/**/*.test.ts"],
    env: { HIPTS_CACHE_DIR: `${root}node_modules/.cache/hipts` },
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
