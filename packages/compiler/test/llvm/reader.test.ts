import { type FlowModule, UnsupportedError } from "@hipts/kernel-ir";
import { beforeAll, describe, expect, test } from "vitest";
import { MalformedIrError, readLlvm } from "../../src/llvm/index.ts";
import { runClang } from "../run-clang.ts";

const SOURCE = `namespace physics {
enum class Mode : unsigned char { slow, fast };
using Count = unsigned long long;
struct Base { int low : 3; unsigned high : 9; };
struct Node : Base { union { int id; float mass; }; Node* next; double grid[2][3]; static int count; };
struct Empty {};
__constant__ float gravity[3] = {0, 2};
__device__ const float* down = &gravity[1];
__attribute__((managed)) int ticks = 3;
template <int N, class T>
__global__ void __launch_bounds__(128) step(Mode mode, Node node, Empty, Count n, const T* in, int& out) {
  __shared__ T tile[N];
  extern __shared__ int spill[];
  int history[9];
  tile[threadIdx.x] = in[n];
  history[n] = spill[n];
  atomicAdd(&out, history[out] + tile[n] + node.grid[n][0]);
}
template __global__ void step<32, float>(Mode, Node, Empty, Count, const float*, int&);
}
__device__ int unused() { asm("exit;"); return 1; }
extern "C" __global__ void größe(physics::Node* list) { list->id = 1; }
`;

describe.each([true, false])("optimize: %s", (optimize) => {
  let llvm: string;
  let module: FlowModule;
  const kernel = (name: string) => module.kernels.find(({ signature }) => signature.name === name);
  const variable = (name: string) => module.globals.find((global) => global.name === name);
  const step = () => kernel("physics::step<32, float>");

  beforeAll(async () => {
    ({ llvm } = await runClang(SOURCE, { optimize, fileName: "mes données/a b.hip" }));
    module = readLlvm(llvm);
  });

  test("a signature has the source's names and types at natural offsets", () => {
    const { parameters, argumentBytes, maxThreadsPerBlock } = step().signature;
    expect(
      parameters.map(({ name, offset, type }) => [name, offset, type.spelling, type.scalar ?? type.kind]),
    ).toEqual([
      ["mode", 0, "physics::Mode", "u8"],
      ["node", 8, "physics::Node", "struct"],
      ["parameter3", 72, "physics::Empty", "struct"],
      ["n", 80, "physics::Count", "u64"],
      ["in", 88, "const float*", "pointer"],
      ["out", 96, "int&", "pointer"],
    ]);
    expect([argumentBytes, maxThreadsPerBlock]).toEqual([104, 128]);
  });

  test("a struct lists the fields of its bases and anonymous members", () => {
    expect(step().signature.parameters[1].type.fields).toMatchObject([
      { name: "low", offset: 0, bits: { first: 0, count: 3 }, type: { scalar: "i32" } },
      { name: "high", offset: 0, bits: { first: 3, count: 9 }, type: { scalar: "u32" } },
      { name: "id", offset: 4 },
      { name: "mass", offset: 4 },
      { name: "next", offset: 8, type: { kind: "pointer" } },
      { name: "grid", offset: 16, type: { length: 2, element: { length: 3, element: { scalar: "f64" } } } },
    ]);
    const { symbol, parameters } = kernel("größe").signature;
    expect(symbol).toBe("größe");
    expect(parameters[0].type.pointee.fields[4].type).toEqual({
      kind: "opaque",
      spelling: "physics::Node*",
      size: 8,
    });
  });

  test("variables keep their names, spaces and first values, used or not", () => {
    expect(variable("physics::gravity")).toMatchObject({
      space: "constant",
      size: 12,
      type: { spelling: "float[3]" },
      initial: new Uint8Array(Float32Array.of(0, 2).buffer),
    });
    const gravity = module.globals.indexOf(variable("physics::gravity"));
    expect(variable("physics::down")).toMatchObject({
      space: "device",
      relocations: [{ offset: 0, global: gravity }],
    });
    expect(variable("physics::ticks")).toMatchObject({
      space: "managed",
      symbol: "_ZN7physics5ticksE",
      initial: Uint8Array.of(3),
    });
    expect(variable("tile")).toMatchObject({ space: "shared", size: 128 });
    expect(variable("physics::spill")).toMatchObject({ space: "dynamicShared" });
    expect(module.globals.filter(({ type }) => type).length).toBe(3);
    expect(module.functions[step().function].locals).toContainEqual({ name: "history", size: 36, align: 4 });
  });

  test("locations are in the user's file, for code from the headers too", () => {
    expect(module.files).toEqual(["mes données/a b.hip"]);
    const instructions = module.functions[step().function].blocks.flatMap((block) => block.instructions);
    const update = instructions.findLast(({ op }) => op === (optimize ? "atomic" : "call"));
    expect(module.locations[update.at]).toEqual({ file: 0, line: 17, column: 3 });
  });

  test("CRLF changes nothing", () => {
    expect(readLlvm(llvm.replaceAll("\n", "\r\n"))).toEqual(module);
  });

  test("text that is cut short or has lost a piece is refused or read, and never crashes the reader", () => {
    const start = llvm.lastIndexOf("\ndefine ", llvm.indexOf(`@${step().signature.symbol}(`));
    const end = llvm.indexOf("\n}", start);
    expect(() => readLlvm(llvm.slice(0, end))).toThrow(MalformedIrError);
    for (let cut = start; cut < end; cut += Math.ceil((end - start) / 60)) {
      try {
        readLlvm(llvm.slice(0, cut) + llvm.slice(cut + 7));
      } catch (error) {
        expect(["MalformedIrError", "UnsupportedError"], error.stack).toContain(error.name);
      }
    }
  });
});

test.each([
  ["", "expected the target nvptx"],
  ['target triple = "nvptx64"\n<html>', "unexpected line: <html>"],
  ['target triple = "nvptx64"\ndefine ptx_kernel void @k() {\n  fence seq_cst\n}', "has no terminator"],
  [
    'target triple = "nvptx64"\n%a = type { %a }\ndefine ptx_kernel void @k(%a %b) {\n  ret void\n}',
    "contains itself",
  ],
])("malformed text gets a clear error: %j", (text, message) => {
  expect(() => readLlvm(text)).toThrow(message);
});

describe("what has no translation names its line", () => {
  const BODIES = {
    'asm("mov.u32 %0, 1;" : "=r"(*p));': "inline assembly is not supported",
    "*p = lib::missing(*p);": "lib::missing is called from device code but has no definition",
    "*p = elsewhere;": "elsewhere is used in device code but has no definition",
    "volatile int* q = (int*)__builtin_alloca(*p); q[1] = 2;": "alloca and arrays of variable length",
    "*p = __nvvm_read_ptx_sreg_smid();": "builtin llvm.nvvm.read.ptx.sreg.smid is not supported",
  };
  let llvm: string;
  beforeAll(async () => {
    const kernels = Object.keys(BODIES).map((body, index) => `__global__ void k${index}(int* p) { ${body} }`);
    const declarations = "namespace lib { __device__ int missing(int); } extern __device__ int elsewhere;";
    ({ llvm } = await runClang([declarations, ...kernels].join("\n")));
  });

  test.each(Object.entries(BODIES).map((entry, index) => [...entry, index]))("%s", (_, message, index) => {
    const alone = llvm.replace(new RegExp(`ptx_kernel (?!void @_Z2k${index})`, "g"), "");
    const where = expect.objectContaining({ file: "kernel.hip", line: index + 2 });
    expect(() => readLlvm(alone)).toThrow(UnsupportedError);
    expect(() => readLlvm(alone)).toThrow(
      expect.objectContaining({ message: expect.stringContaining(message), where }),
    );
  });
});
