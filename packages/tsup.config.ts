import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { bundleOptions } from "../scripts/bundle-options.ts";

// Each package runs this in its own folder.
export default defineConfig({
  ...bundleOptions(JSON.parse(readFileSync("package.json", "utf8")).name),
  dts: true,
});
