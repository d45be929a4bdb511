import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import type { Plugin } from "esbuild";
import type { Options } from "tsup";
import { inlineImportsForEsbuild } from "./inline-imports.ts";

/** Points a page's bundler at `@yowasp/clang`, which package managers install beside the package `name`. */
function locateClang(name: string): Plugin {
  const nodeModules = posix.relative(`/${name}/dist`, "/");
  return {
    name: "locate-clang",
    setup(plugin): void {
      plugin.onLoad({ filter: /clang[\\/]location\.ts$/ }, async ({ path }) => ({
        contents: (await readFile(path, "utf8")).replaceAll("../../node_modules/", `${nodeModules}/`),
        loader: "ts",
      }));
    },
  };
}

/** What every published package is built with. One bundle serves both Node and browsers. */
export function bundleOptions(packageName: string): Options {
  return {
    entry: ["src/index.ts"],
    format: "esm",
    target: "es2022",
    platform: "neutral",
    // tsup would bundle an optional dependency.
    external: [/^node:/, "koffi"],
    removeNodeProtocol: false,
    clean: true,
    silent: true,
    esbuildPlugins: [inlineImportsForEsbuild(), locateClang(packageName)],
    esbuildOptions(options): void {
      options.mainFields = ["module", "main"];
      // The command imports the package that it is bundled into.
      options.alias = { hipts: "./src/index.ts" };
    },
  };
}
