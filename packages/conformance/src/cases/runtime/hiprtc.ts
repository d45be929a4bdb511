import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import { newInt, readInt } from "./support.ts";

const BAD_PROGRAM = "HIPRTC_ERROR_INVALID_PROGRAM";

const TEMPLATES = `
  #include "base.h"
  namespace outer {
  template <int N, typename T> __global__ void put(T* target) { *target = BASE + N * SCALE; }
  __device__ int seed = 5;
  }`;

function create({ hip }: Fixture, source: string): number {
  return hip.hiprtcCreateProgram(source, "sample.hip", 1, ["#define BASE 100\n"], ["base.h"]);
}

export const hiprtcCases = defineCases("hiprtc", { seconds: 120 }, (test) => {
  test("version", (t) => {
    t.between(t.hip.hiprtcVersion().major, 1, 99);
  });

  test("compile-and-run-twice", async (t) => {
    const { hip } = t;
    // The second round may come from a cache, and must still know the names.
    for (const round of ["first", "second"]) {
      const program = create(t, TEMPLATES);
      const names = ["outer::put<3, int>", "outer::put<2 + 2, int>", "&outer::seed"];
      for (const name of names) hip.hiprtcAddNameExpression(program, name);
      await hip.hiprtcCompileProgram(program, 2, ["-DSCALE=10", "-std=c++17"]);
      const lowered = names.map((name) => hip.hiprtcGetLoweredName(program, name));
      t.equal(
        lowered,
        ["_ZN5outer3putILi3EiEEvPT0_", "_ZN5outer3putILi4EiEEvPT0_", "_ZN5outer4seedE"],
        round,
      );
      t.throws("HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID", () => hip.hiprtcGetLoweredName(program, "other"));
      const code = hip.hiprtcGetCode(program);
      t.equal(hip.hiprtcGetCodeSize(program), code.length);
      t.equal(hip.hiprtcGetProgramLog(program), "");
      hip.hiprtcDestroyProgram(program);

      const module = await hip.hipModuleLoadData(code);
      const target = newInt(t);
      hip.hipModuleLaunchKernel(hip.hipModuleGetFunction(module, lowered[1]), 1, 1, 1, 1, 1, 1, 0, 0, [
        target,
      ]);
      t.equal(
        [await readInt(t, target), await readInt(t, hip.hipModuleGetGlobal(module, lowered[2]).dptr)],
        [140, 5],
      );
      await hip.hipModuleUnload(module);
    }
  });

  test("an-error-is-in-the-log", async (t) => {
    const { hip } = t;
    const program = create(t, "\n\n__global__ void broken() { undeclaredName = 1; }");
    await t.rejects("HIPRTC_ERROR_COMPILATION", () => hip.hiprtcCompileProgram(program, 0, []));
    const log = hip.hiprtcGetProgramLog(program);
    t.match(log, /sample\.hip[:(]3\b.*undeclaredName/);
    t.between(hip.hiprtcGetProgramLogSize(program), log.length, 4 * log.length);
  });

  test("a-warning-is-in-the-log", async (t) => {
    const program = create(t, "#warning mind the gap\n__global__ void empty() {}");
    await t.hip.hiprtcCompileProgram(program, 0, []);
    t.match(t.hip.hiprtcGetProgramLog(program), /mind the gap/);
  });

  test("unknown-option", async (t) => {
    const program = create(t, "__global__ void empty() {}");
    await t.rejects("HIPRTC_ERROR_COMPILATION", () =>
      t.hip.hiprtcCompileProgram(program, 1, ["--no-such-option"]),
    );
    t.match(t.hip.hiprtcGetProgramLog(program), /no-such-option/);
  });

  test("destroyed-program", async (t) => {
    const { hip } = t;
    const program = create(t, "");
    hip.hiprtcDestroyProgram(program);
    const { hiprtcGetCode, hiprtcGetCodeSize, hiprtcGetProgramLog, hiprtcGetProgramLogSize } = hip;
    for (const call of [hiprtcGetCode, hiprtcGetCodeSize, hiprtcGetProgramLog, hiprtcGetProgramLogSize]) {
      t.throws(BAD_PROGRAM, () => call(program));
    }
    t.throws(BAD_PROGRAM, () => hip.hiprtcAddNameExpression(program, "name"));
    t.throws(BAD_PROGRAM, () => hip.hiprtcDestroyProgram(program));
    await t.rejects(BAD_PROGRAM, () => hip.hiprtcCompileProgram(program, 0, []));
  });

  test("missing-headers", (t) => {
    t.throws("HIPRTC_ERROR_INVALID_INPUT", () => t.hip.hiprtcCreateProgram("", "sample.hip", 1, null, null));
  });
});
