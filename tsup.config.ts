import { defineConfig } from "tsup";
import { bundleOptions } from "./scripts/bundle-options.ts";

// The `@hipts/*` packages are not dependencies of this one, so they are bundled into it.
export default defineConfig({
  ...bundleOptions("hipts"),
  entry: { index: "src/index.ts", cli: "apps/cli/src/main.ts" },
});
