/**
 * Imports that become data at build time, so that a bundle has no file of its own to find at run time:
 * `./main.ts?inline-worker` is that module's bundle as a string, `./main.ts?inline-hash` is a hash of that
 * bundle, and `./folder?inline-folder` is a folder's files.
 */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { build, type Plugin as EsbuildPlugin } from "esbuild";
import type { Plugin as VitePlugin } from "vite";

const INLINE_IMPORT = /\?inline-(worker|hash|folder)$/;

async function bundleWorker(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "iife",
    target: "es2022",
    external: ["node:*"],
    minifyWhitespace: true,
    plugins: [inlineImportsForEsbuild()],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

function readFolder(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.sort().map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path, "utf8")]),
  );
}

const INLINERS: Readonly<Record<string, (path: string) => unknown>> = {
  worker: bundleWorker,
  hash: async (entry) =>
    createHash("sha256")
      .update(await bundleWorker(entry))
      .digest("hex"),
  folder: readFolder,
};

async function load(id: string): Promise<string> {
  const [path, kind] = id.split(INLINE_IMPORT);
  return `export default ${JSON.stringify(await INLINERS[kind](path))};`;
}

export function inlineImportsForEsbuild(): EsbuildPlugin {
  const name = "inline-imports";
  return {
    name,
    setup(plugin): void {
      // Bundles name each module in a comment, so the path is kept relative.
      plugin.onResolve({ filter: INLINE_IMPORT }, ({ path, resolveDir }) => ({
        path: relative(".", resolve(resolveDir, path)),
        namespace: name,
      }));
      plugin.onLoad({ filter: INLINE_IMPORT, namespace: name }, async ({ path }) => ({
        contents: await load(resolve(path)),
      }));
    },
  };
}

export function inlineImportsForVite(): VitePlugin {
  return {
    name: "inline-imports",
    enforce: "pre",
    resolveId: (id, importer) =>
      importer && id.startsWith(".") && INLINE_IMPORT.test(id) ? resolve(dirname(importer), id) : null,
    load: (id) => (INLINE_IMPORT.test(id) ? load(id) : null),
  };
}
