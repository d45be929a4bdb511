/** Runs a body from `random-kernels.ts` as JavaScript, with a generator for each thread. */
import { FIELDS } from "./random-kernels.ts";

const TABLE = [3, 1, 4, 1, 5, 9, 2, 6];
const signed = (a) => BigInt(a | 0);
const low = (wide) => Number(BigInt.asUintN(32, wide));
const descend = (depth, b) => (depth ? descend(depth - 1, Math.imul(b, 5) + 1) ^ descend(depth >> 1, b) : b);

function helpers(input, totals) {
  const n = input.length;
  const words = {
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: Math.imul,
    band: (a, b) => a & b,
    bor: (a, b) => a | b,
    bxor: (a, b) => a ^ b,
    shl: (a, b) => a << b,
    shr: (a, b) => a >>> b,
    sar: (a, b) => a >> b,
    udiv: (a, b) => (b ? a / b : a),
    urem: (a, b) => (b ? a % b : a),
    sdiv: (a, b) => ((b + 1) >>> 0 > 1 ? (a | 0) / (b | 0) : a),
    srem: (a, b) => ((b + 1) >>> 0 > 1 ? (a | 0) % (b | 0) : a),
    least: Math.min,
    most: (a, b) => Math.max(a | 0, b | 0),
    bytes: (a, b) => ((a << 24) >> 24) * (b & 0xffff),
    bits: (a, b) => a.toString(2).replaceAll("0", "").length + Math.clz32(b),
    highSum: (a, b) => low((BigInt(a) + signed(b)) >> 31n),
    highProduct: (a, b) => low((BigInt(a) * BigInt(b)) >> 32n),
    wideRest: (a, b) => low(BigInt.asUintN(64, signed(a)) % (BigInt(b) + 1n)),
    floats: (a, b) => Math.min(Math.fround(((a << 16) >> 16) * Math.fround(0.37)), Math.fround(b)),
    doubles: (a, b) => a / (b + 1.5),
    called: (a, b) => (a & 1 ? a * 3 + b : b - a),
    recursive: (a, b) => descend(a & 3, b),
    ult: (a, b) => a < b,
    ule: (a, b) => a <= b,
    slt: (a, b) => (a | 0) < (b | 0),
    sle: (a, b) => (a | 0) <= (b | 0),
    eq: (a, b) => a === b,
    guarded: (at) => input[at] ?? 7,
    behind: (at) => (at > 0 && at < n - 1 ? input[at - 1] + input[at + 1] : 9),
    clamped: (at) => input[Math.min(Math.max(at | 0, 0), n - 1)],
    wrapped: (at) => input[at % n],
    masked: (at) => input[at & 1023],
    backwards: (at) => input[n - 1 - at] ?? 3,
    narrow: (at) => (at < n ? new Uint8Array(input.buffer)[at] + new Int16Array(input.buffer)[at] : 5),
    record: (at) =>
      at < Math.floor(n / 3) ? input[3 * at] + Math.imul(input[3 * at + 1], input[3 * at + 2]) : 1,
    chosen: (at) => (at & 2 ? input : TABLE)[at & 7],
    count: (at, amount) => Atomics.add(totals, at & 7, amount),
    poll: () => 0,
  };
  return Object.entries(words).map(([name, compute]) => [name, (a, b) => compute(a, b) >>> 0]);
}

/** What a lane gets from a wavefront operation, given each lane's request. A lane that has returned has none. */
function answer(requests, lane, warpSize) {
  const [kind, , operand] = requests[lane];
  if (kind === "vote") {
    const ballot = requests.reduce(
      (bits, request, index) => (request?.[1] < request?.[2] ? bits | (1n << BigInt(index)) : bits),
      0n,
    );
    return low((ballot * 0x10001n) >> 16n);
  }
  const source = {
    down: lane + (operand & 15) < warpSize ? lane + (operand & 15) : lane,
    up: (operand & 7) <= lane % 16 ? lane - (operand & 7) : lane,
    across: lane ^ (operand & 31),
    from: operand & (warpSize - 1),
  }[kind];
  return requests[source]?.[1] ?? 0;
}

export function runOracle(body, { input, w, blocks, block: [width, height], warpSize }) {
  const size = width * height;
  const buffers = {
    out: new Uint32Array(blocks * size * FIELDS),
    flat: new Uint32Array(blocks * size),
    small: new Uint8Array(blocks * size),
    totals: new Uint32Array(9),
  };
  const scope = [
    ...helpers(input, buffers.totals),
    ...Object.entries({ ...buffers, input, n: input.length, w, size }),
  ];
  const script = body
    .replace(/\bu /g, "let ")
    .replace(/\bin\[/g, "input[")
    .replaceAll("sync()", "yield")
    .replace(/= (down|up|across|from|vote)\((.*)\);/g, '= yield ["$1", $2];');
  const thread = new Function(
    ...scope.map(([name]) => name),
    `return function* (tile, block, t, tx, ty) { const g = block * size + t, own = [1, 2, 3, 4, 5]; ${script} }`,
  )(...scope.map(([, value]) => value));

  for (let block = 0; block < blocks; block++) {
    const tile = [];
    const threads = Array.from({ length: size }, (_, t) =>
      thread(tile, block, t, t % width, Math.floor(t / width)),
    );
    let steps = threads.map((one) => one.next());
    while (steps.some(({ done }) => !done)) {
      const requests = steps.map(({ value }) => value);
      steps = threads.map((one, t) => {
        const first = t - (t % warpSize);
        return one.next(requests[t] && answer(requests.slice(first, first + warpSize), t - first, warpSize));
      });
    }
  }
  return buffers;
}
