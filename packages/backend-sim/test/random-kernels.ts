/**
 * Seeded race-free kernels. Each is one text that is both C++ and, with `oracle.ts`'s helpers, JavaScript, so
 * the expected values pass through none of our compiler.
 */

export const FIELDS = 4;
export const INPUT_LENGTH = 1500;

export const PRELUDE = `
typedef unsigned u;
typedef unsigned long long wide;
#define D __device__ inline
D u add(u a, u b) { return a + b; }
D u sub(u a, u b) { return a - b; }
D u mul(u a, u b) { return a * b; }
D u band(u a, u b) { return a & b; }
D u bor(u a, u b) { return a | b; }
D u bxor(u a, u b) { return a ^ b; }
D u shl(u a, u b) { return a << (b & 31); }
D u shr(u a, u b) { return a >> (b & 31); }
D u sar(u a, u b) { return (int)a >> (b & 31); }
D u udiv(u a, u b) { return b ? a / b : a; }
D u urem(u a, u b) { return b ? a % b : a; }
D u sdiv(u a, u b) { return b + 1 > 1 ? (int)a / (int)b : a; }
D u srem(u a, u b) { return b + 1 > 1 ? (int)a % (int)b : a; }
D u least(u a, u b) { return a < b ? a : b; }
D u most(u a, u b) { return (int)a > (int)b ? a : b; }
D u bytes(u a, u b) { return (signed char)a * (unsigned short)b; }
D u bits(u a, u b) { return __popc(a) + __clz(b); }
D u highSum(u a, u b) { return ((wide)a + (wide)(int)b) >> 31; }
D u highProduct(u a, u b) { return ((wide)a * b) >> 32; }
D u wideRest(u a, u b) { return (wide)(int)a % ((wide)b + 1); }
D u floats(u a, u b) { return (int)fminf((float)(short)a * 0.37f, (float)b); }
D u doubles(u a, u b) { return (u)((double)a / ((double)b + 1.5)); }
__device__ __noinline__ u called(u a, u b) { return a & 1 ? a * 3 + b : b - a; }
__device__ u descend(u depth, u b) { return depth ? descend(depth - 1, b * 5 + 1) ^ descend(depth / 2, b) : b; }
D u recursive(u a, u b) { return descend(a & 3, b); }
D bool ult(u a, u b) { return a < b; }
D bool ule(u a, u b) { return a <= b; }
D bool slt(u a, u b) { return (int)a < (int)b; }
D bool sle(u a, u b) { return (int)a <= (int)b; }
D bool eq(u a, u b) { return a == b; }
#define guarded(i) ({ u at = i; at < n ? in[at] : 7; })
#define behind(i) ({ int at = i; at > 0 && at < (int)n - 1 ? in[at - 1] + in[at + 1] : 9; })
#define clamped(i) in[min(max((int)(i), 0), (int)n - 1)]
#define wrapped(i) in[(i) % n]
#define masked(i) in[(i) & 1023]
#define backwards(i) ({ u at = i; at < n ? (in + n - 1)[-(long)at] : 3; })
#define narrow(i) ({ u at = i; at < n ? ((const unsigned char*)in)[at] + ((const short*)in)[at] : 5; })
#define record(i) ({ u at = i; at < n / 3 ? ({ uint3 r = ((const uint3*)in)[at]; r.x + r.y * r.z; }) : 1; })
#define chosen(i) ({ u at = i; (at & 2 ? in : table)[at & 7]; })
__constant__ u table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
#define sync() __syncthreads()
#define poll() while (atomicAdd(totals + 8, 0u) != 0)
#define count(i, v) atomicAdd(totals + ((i) & 7), v)
#define down(v, d) __shfl_down(v, (d) & 15)
#define up(v, d) __shfl_up(v, (d) & 7, 16)
#define across(v, d) __shfl_xor(v, (d) & 31)
#define from(v, d) __shfl(v, (d) & 63)
#define vote(v, d) (u)(__ballot((v) < (d)) * 0x10001 >> 16)
`;

const BINARY =
  "add add add sub sub mul mul band bor bxor shl shr sar udiv urem sdiv srem least most bytes bits highSum " +
  "highProduct wideRest floats doubles called recursive";
const READS = "guarded behind clamped wrapped masked backwards narrow record chosen";
const CONSTANTS = [
  0,
  1,
  1,
  2,
  3,
  4,
  5,
  7,
  8,
  15,
  16,
  17,
  31,
  32,
  33,
  48,
  64,
  100,
  2 ** 31 - 9,
  2 ** 31,
  2 ** 32 - 1,
  2 ** 32 - 20,
];
const INDICES = "t t t g g g tx ty block size n w";

/** The statements of a kernel. */
export function randomBody(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9) | 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 4) % limit;
  };
  const oneOf = (items) => {
    const list = typeof items === "string" ? items.split(" ") : items;
    return list[below(list.length)];
  };
  // Barriers in divergent code put threads out of step, so those kernels share no data.
  const style = oneOf("plain plain shared shared warp wild");
  const polls = below(5) === 0;
  const counters = [];
  let names = 0;

  const variable = () => `v${below(4)}`;
  const uniform = () => (below(2) ? `${oneOf(CONSTANTS)}` : oneOf(["block", "size", "n", "w", "in[3]"]));
  const index = (depth = 2) => {
    if (depth === 0 || below(3) === 0) return oneOf([...INDICES.split(" "), ...counters]);
    const op = oneOf("add add add sub mul band bxor shr udiv urem sdiv srem least most");
    return below(4)
      ? `${op}(${index(depth - 1)}, ${uniform()})`
      : `${op}(${index(depth - 1)}, ${index(depth - 1)})`;
  };
  const value = (depth = 2) => {
    const kind = below(depth === 0 ? 4 : 10);
    if (kind < 2) return variable();
    if (kind === 2) return index(depth);
    if (kind === 3) return uniform();
    if (kind < 6) return `${oneOf(READS)}(${below(3) ? index() : value(depth - 1)})`;
    if (kind === 6) return `(${condition(depth - 1)} ? ${value(depth - 1)} : ${value(depth - 1)})`;
    if (kind === 7 && below(2)) return `own[urem(${value(depth - 1)}, 5)]`;
    return `${oneOf(BINARY)}(${value(depth - 1)}, ${value(depth - 1)})`;
  };
  const condition = (depth = 1) => {
    const kind = below(depth === 0 ? 4 : 6);
    if (kind > 3)
      return `(${condition(depth - 1)} ${oneOf("&& ||")} ${oneOf(["", "!"])}${condition(depth - 1)})`;
    const sides =
      kind === 0 ? [`band(${value(depth)}, 7)`, `band(${variable()}, 7)`] : [index(below(2)), uniform()];
    return `${oneOf("ult ule slt sle eq")}(${(below(2) ? sides : sides.reverse()).join(", ")})`;
  };

  const loop = (depth, together, start, end, step) => {
    const counter = `i${names++}`;
    counters.push(counter);
    const body = statements(depth - 1, together, !together);
    counters.pop();
    return `for (u ${counter} = ${start}; ${counter} < ${end}; ${counter} = ${step(counter)}) {\n${body}}`;
  };
  const statement = (depth, together, breakable) => {
    const by = (amount) => (counter) => `add(${counter}, ${amount})`;
    switch (below(depth === 0 ? 11 : 18)) {
      case 0:
        return `out[g * ${FIELDS} + ${below(FIELDS)}] = ${value()};`;
      case 1:
        return `${[0, 1, 2, 3]
          .slice(below(3))
          .map((field) => `out[g * ${FIELDS} + ${field}] = v${field};`)
          .join(" ")}`;
      case 2:
        return oneOf([
          `flat[g] = add(flat[g], ${value()});`,
          `small[g] = ${value()};`,
          `count(${value(1)}, ${value(1)});`,
        ]);
      case 3:
        return `own[urem(${value(1)}, 5)] = ${value()};`;
      case 4:
        if (breakable) return `if (${condition()}) ${oneOf("break continue")};`;
        return below(3) === 0 ? `if (${condition()}) { flat[g] = ${variable()}; return; }` : "";
      case 5:
      case 6:
      case 7:
        if (polls && below(3) === 0) return `if (${condition()}) { poll(); }`;
        if (style === "wild") return "sync();";
        if (style === "warp" && together)
          return `${variable()} = ${oneOf("down up across from vote")}(${variable()}, ${value(below(2))});`;
        if (style === "shared" && together) {
          const write = `if (${condition()}) tile[t] = ${value(1)};`;
          return `${write} sync(); ${variable()} = add(${variable()}, tile[urem(${index()}, size)]); sync();`;
        }
        return "";
      case 11:
      case 12:
        return `if (${condition()}) {\n${statements(depth - 1, false, breakable)}} else {\n${statements(below(depth), false, breakable)}}`;
      case 13:
        return `if (ult(band(${uniform()}, 3), 2)) {\n${statements(depth - 1, together, breakable)}}`;
      case 14:
        return loop(depth, false, 0, `band(${variable()}, 3)`, by(1));
      case 15:
        return loop(
          depth,
          false,
          oneOf("t g"),
          `add(${oneOf("size w 40")}, size)`,
          by(oneOf("size 32 size")),
        );
      case 16:
        return loop(depth, together, 0, `band(${uniform()}, 3)`, by(1));
      case 17:
        return loop(depth, together, 1, "least(size, 20)", (counter) => `mul(${counter}, 4)`);
      default:
        return `${variable()} = ${value(3)};`;
    }
  };
  const statements = (depth, together, breakable, count = 1 + below(3)) =>
    Array.from({ length: count }, () => `${statement(depth, together, breakable)}\n`).join("");

  const opening = style === "shared" ? "tile[t] = t; sync();\n" : "";
  const ending = `flat[g] = add(flat[g], bxor(add(v0, mul(v1, 3)), add(mul(v2, 5), add(v3, own[urem(v0, 5)]))));`;
  return `u v0 = t, v1 = g, v2 = w, v3 = masked(g);\n${opening}${statements(2, true, false, 7)}${ending}`;
}

export function kernelSource(name, body) {
  return `
__global__ void ${name}(const u* in, u n, u w, u* out, u* flat, unsigned char* small, u* totals) {
  __shared__ u tile[256];
  const u tx = threadIdx.x, ty = threadIdx.y, block = blockIdx.x, size = blockDim.x * blockDim.y;
  const u t = ty * blockDim.x + tx, g = block * size + t;
  u own[5] = {1, 2, 3, 4, 5};
  ${body.replace(/\b\d+\b/g, "$&u")}
}`;
}
