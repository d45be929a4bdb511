import { expect, test } from "vitest";
import { parseCompileFlags } from "../src/modules/compile-flags.ts";

test("reads macros, include folders and the standard, joined or apart", () => {
  const flags = ["-DA", "-D", "B=x=1", "-DC=", "-DGONE", "-UGONE", "-I/a b", "-I", "/c", "--std=c++20"];
  expect(parseCompileFlags(flags)).toEqual({
    options: { defines: { A: "1", B: "x=1", C: "" }, includeDirs: ["/a b", "/c"], std: "c++20" },
    unknown: [],
  });
});

test("passes over tuning flags, but not ones that change what the source means", () => {
  const flags = ["--offload-arch=gfx90a", "-O3", "-Wall", "-ffast-math", "-funsigned-char", "--bogus"];
  expect(parseCompileFlags(flags).unknown).toEqual(["-funsigned-char", "--bogus"]);
});
