import type { HipApi } from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import { BASIC_KERNELS, INVALID_HANDLE, INVALID_VALUE, keysOf, newInt, readInt } from "./support.ts";

const NOT_FOUND = "hipErrorNotFound";
const KERNEL_COUNT = 10;
const NO_OPTIONS = [null, null, 0, null, null, 0] as const;

const LOADERS = {
  hipModuleLoadData: (hip, code) => hip.hipModuleLoadData(code),
  hipModuleLoadDataEx: (hip, code) => hip.hipModuleLoadDataEx(code, 0, null, null),
  hipModuleLoadFatBinary: (hip, code) => hip.hipModuleLoadFatBinary(code),
} satisfies Record<string, (hip: HipApi, code: Uint8Array) => Promise<number>>;

async function expectStores(t: Fixture, kernel: number): Promise<void> {
  const target = newInt(t);
  t.hip.hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, [target, 17]);
  t.equal(await readInt(t, target), 17);
}

async function privateModule(t: Fixture): Promise<number> {
  const module = await t.hip.hipModuleLoadData(await t.codeObject(BASIC_KERNELS));
  t.defer(() => t.hip.hipModuleUnload(module));
  return module;
}

/** Where there are no files, as in a browser, loading one must be refused instead. */
async function expectLoadsFiles(t: Fixture, load: (path: string) => Promise<void>): Promise<void> {
  const scratch = await t.scratchFolder();
  if (!scratch) return void (await t.rejects("hipErrorNotSupported", () => load("kernels.co")));
  const { files, folder } = scratch;
  await files.writeFile(`${folder}/kernels.co`, await t.codeObject(BASIC_KERNELS));
  await load(`${folder}/kernels.co`);
  await t.rejects("hipErrorFileNotFound", () => load(`${folder}/missing.co`));
}

export const moduleCases = defineCases("module", { kernels: BASIC_KERNELS }, (test) => {
  test("load", { params: { call: keysOf(LOADERS) } }, async (t, { call }) => {
    const code = await t.codeObject(BASIC_KERNELS);
    const module = await LOADERS[call](t.hip, code);
    code.fill(0);
    await expectStores(t, t.hip.hipModuleGetFunction(module, "store"));
    await t.hip.hipModuleUnload(module);
    await t.rejects("hipErrorInvalidImage", () => LOADERS[call](t.hip, code));
  });

  test("load-a-file", (t) =>
    expectLoadsFiles(t, async (path) => {
      const module = await t.hip.hipModuleLoad(path);
      await expectStores(t, t.hip.hipModuleGetFunction(module, "store"));
      await t.hip.hipModuleUnload(module);
    }));

  test("functions", (t) => {
    const { hip } = t;
    const module = t.module.handle;
    t.equal(hip.hipModuleGetFunctionCount(module), KERNEL_COUNT);
    t.equal(hip.hipModuleGetFunction(module, "_Z7mangledPf"), t.kernel("mangled").handle);
    t.throws(NOT_FOUND, () => hip.hipModuleGetFunction(module, "absent"));
    t.throws(INVALID_VALUE, () => hip.hipModuleGetFunction(module, ""));
    t.throws(INVALID_HANDLE, () => hip.hipModuleGetFunction(0, "store"));
    t.throws(INVALID_HANDLE, () => hip.hipModuleGetFunctionCount(0));
  });

  test("variables", async (t) => {
    const { hip } = t;
    const module = await privateModule(t);
    const { dptr, bytes } = hip.hipModuleGetGlobal(module, "table");
    t.equal([bytes, hip.hipGetSymbolSize(dptr), hip.hipGetSymbolAddress(dptr)], [32, 32, dptr]);
    t.every(await t.read(Int32Array, dptr, 8), (index) => 10 + index);
    t.throws(NOT_FOUND, () => hip.hipModuleGetGlobal(module, "absent"));
    t.throws("hipErrorInvalidSymbol", () => hip.hipGetSymbolAddress(newInt(t)));
    t.throws("hipErrorInvalidSymbol", () => hip.hipGetSymbolSize(0));
  });

  test("each-load-has-its-own-variables", async (t) => {
    const { hip } = t;
    const modules = [await privateModule(t), await privateModule(t)];
    await hip.hipMemsetD32(hip.hipModuleGetGlobal(modules[1], "factor").dptr, 3, 1);
    for (const [index, module] of modules.entries()) {
      hip.hipModuleLaunchKernel(hip.hipModuleGetFunction(module, "scaleTable"), 1, 1, 1, 8, 1, 1, 0, 0, []);
      t.equal(await readInt(t, hip.hipModuleGetGlobal(module, "table").dptr), [10, 30][index]);
    }
  });

  test("unload-lets-queued-work-finish", async (t) => {
    const { hip } = t;
    const module = await hip.hipModuleLoadData(await t.codeObject(BASIC_KERNELS));
    const [kernel, target] = [hip.hipModuleGetFunction(module, "transfer"), newInt(t)];
    const { dptr } = hip.hipModuleGetGlobal(module, "table");
    const release = t.hold(0);
    hip.hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, [target, dptr]);
    const unloading = hip.hipModuleUnload(module);
    await t.pause();
    release();
    await unloading;
    t.equal(await readInt(t, target), 10);
    t.throws(INVALID_HANDLE, () =>
      hip.hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, new Uint8Array(16)),
    );
    await t.rejects(NOT_FOUND, () => hip.hipModuleUnload(module));
    await t.rejects(INVALID_HANDLE, () => hip.hipModuleUnload(0));
  });

  test("library", async (t) => {
    const { hip } = t;
    const library = await hip.hipLibraryLoadData(await t.codeObject(BASIC_KERNELS), ...NO_OPTIONS);
    t.equal(hip.hipLibraryGetKernelCount(library), KERNEL_COUNT);
    await expectStores(t, hip.hipLibraryGetKernel(library, "store"));
    t.throws(NOT_FOUND, () => hip.hipLibraryGetKernel(library, "absent"));
    await hip.hipLibraryUnload(library);
  });

  test("library-from-a-file", (t) =>
    expectLoadsFiles(t, async (path) => {
      const library = await t.hip.hipLibraryLoadFromFile(path, ...NO_OPTIONS);
      await expectStores(t, t.hip.hipLibraryGetKernel(library, "store"));
      await t.hip.hipLibraryUnload(library);
    }));

  test("library-refuses", async (t) => {
    const { hip } = t;
    // AMD documents the first code, and its module calls, which do the work, give the second.
    const noLibrary = [INVALID_VALUE, INVALID_HANDLE] as const;
    t.throws(noLibrary, () => hip.hipLibraryGetKernelCount(0));
    await t.rejects(noLibrary, () => hip.hipLibraryUnload(0));
    await t.rejects("hipErrorInvalidImage", () => hip.hipLibraryLoadData(new Uint8Array(64), ...NO_OPTIONS));
  });
});
