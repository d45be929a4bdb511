import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cacheKey, DiskCache } from "../src/cache.ts";
import { createCompiler } from "../src/index.ts";
import { scratchFolder, writeFiles } from "./scratch-folder.ts";

const SOURCE = "#include <value.h>\n#pragma message VALUE\n__global__ void k() {}";
const NO_READS = new Map();

/** It has no Clang, so it can answer only from the cache. */
function cacheOnlyCompiler(cacheDir: string) {
  return createCompiler({ cacheDir, clang: { program: "no-clang", sysroot: "no-clang" } });
}

test("an entry serves without Clang until anything that it was made from changes", async () => {
  const folder = scratchFolder({ "first/other.h": "", "second/value.h": '#define VALUE "one"' });
  const cacheDir = join(folder, "cache");
  const options = { includeDirs: [join(folder, "first"), join(folder, "second")] };
  const compiler = createCompiler({ cacheDir });
  const cacheOnly = cacheOnlyCompiler(cacheDir);

  const compiled = await compiler.compile(SOURCE, options);
  expect(await cacheOnly.compile(SOURCE, options)).toEqual(compiled);
  writeFiles(folder, { "first/other.h": "// not included" });
  expect(await cacheOnly.compile(Buffer.from(SOURCE), options)).toEqual(compiled);

  await expect(cacheOnly.compile(`${SOURCE} `, options)).rejects.toThrow("no-clang");
  for (const change of [
    { defines: { A: 1 } },
    { std: "c++20" },
    { instantiate: ["k"] },
    { headers: { a: "" } },
  ]) {
    await expect(cacheOnly.compile(SOURCE, { ...options, ...change })).rejects.toThrow("no-clang");
  }

  writeFiles(folder, { "second/value.h": '#define VALUE "two"' });
  expect((await compiler.compile(SOURCE, options)).log).toContain("warning: two");
  writeFiles(folder, { "first/value.h": '#define VALUE "shadow"' });
  expect((await compiler.compile(SOURCE, options)).log).toContain("warning: shadow");
});

test("a damaged entry is a miss, and can be written again", async () => {
  const folder = scratchFolder();
  const [cache, key] = [new DiskCache(folder), cacheKey("a")];
  await cache.write(key, { result: "kernel", diskReads: NO_READS });
  const path = join(folder, readdirSync(folder)[0]);
  const sound = readFileSync(path, "latin1");
  for (const damaged of ["", sound.slice(0, -1), sound.replace("kernel", "kennel")]) {
    writeFileSync(path, damaged, "latin1");
    expect(await cache.read(key, folder)).toBeUndefined();
  }
  await cache.write(key, { result: "kernel", diskReads: NO_READS });
  expect(await cache.read(key, folder)).toBe("kernel");
});

test("writers that race leave one whole entry, and a reader never sees a part", async () => {
  const folder = scratchFolder();
  const key = cacheKey("a");
  const results = ["a", "b", "c", "d"].map((letter) => letter.repeat(2 ** 21));
  const seen = await Promise.all(
    results.map(async (result) => {
      await new DiskCache(folder).write(key, { result, diskReads: NO_READS });
      return new DiskCache(folder).read(key, folder);
    }),
  );
  expect(seen.every((result) => results.includes(result as string))).toBe(true);
  expect(readdirSync(folder)).toHaveLength(1);
});

test("a folder that cannot be written only costs time", async () => {
  const cacheDir = join(scratchFolder({ file: "" }), "file", "cache");
  const { code } = await createCompiler({ cacheDir }).compile("__global__ void k() {}");
  expect(code.length).toBeGreaterThan(0);
});

test("the entries used longest ago are evicted, and other files are left alone", async () => {
  const folder = scratchFolder({ "notes.txt": "x".repeat(2 ** 22) });
  const cache = new DiskCache(folder, 2.5 * 2 ** 20);
  const [used, unused, latest] = [1, 2, 3].map(cacheKey);
  const finished = { result: new Uint8Array(2 ** 20), diskReads: NO_READS };
  await cache.write(used, finished);
  await cache.write(unused, finished);
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
  await cache.read(used, folder);
  await cache.write(latest, finished);
  expect(readdirSync(folder).sort()).toEqual([`${used}.hipts`, `${latest}.hipts`, "notes.txt"].sort());
});
