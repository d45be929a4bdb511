/** The math functions against JavaScript's, in units in the last place, with the bounds that HIP documents. */
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";

interface Subject {
  /** How far the result may be from the correctly rounded one. */
  readonly ulps: number;
  readonly inputs: readonly (readonly number[])[];
  readonly reference: (x: number, y: number) => number;
}

const SAMPLES = 2000;
const SPECIAL = [0, -0, 1, -1, 2, -3, Infinity, -Infinity, Number.NaN];

/** Multiples of an irrational step cover a range evenly, and have all their digits. */
function spread([low, high]: readonly number[], index: number, step: number): number {
  return low + (high - low) * ((index * step) % 1);
}

function unary(ulps: number, range: number[], reference: Subject["reference"], more = SPECIAL): Subject {
  const regular = Array.from({ length: SAMPLES }, (_, index) => spread(range, index + 1, Math.SQRT2));
  return { ulps, reference, inputs: [...regular, ...more].map((x) => [x, 0]) };
}

function binary(ulps: number, [xs, ys]: number[][], reference: Subject["reference"]): Subject {
  const regular = unary(ulps, xs, reference, []).inputs.map(([x], index) => [x, spread(ys, index, Math.PI)]);
  return { ulps, reference, inputs: [...regular, ...SPECIAL.flatMap((x) => SPECIAL.map((y) => [x, y]))] };
}

/** For functions that JavaScript lacks. The values were computed to 40 digits. */
function tabulated(ulps: number, points: [x: number, value: number][]): Subject {
  const values = new Map(points);
  return { ulps, inputs: points.map(([x]) => [x, 0]), reference: (x) => values.get(x) ?? Number.NaN };
}

/** Every size of float, subnormal ones included, with both signs. */
const EVERY_SIZE = [...SPECIAL, ...Array.from({ length: 275 }, (_, i) => (-1) ** i * 1.37 * 2 ** (i - 148))];

const SUBJECTS: Readonly<Record<string, Subject>> = {
  exp: unary(1, [-105, 90], Math.exp, EVERY_SIZE),
  exp2: unary(1, [-10, 10], (x) => 2 ** x),
  exp10: unary(1, [-4, 4], (x) => 10 ** x),
  expm1: unary(1, [-10, 10], Math.expm1, EVERY_SIZE),
  log: unary(2, [0, 4], Math.log, EVERY_SIZE),
  log2: unary(1, [0, 4], Math.log2, EVERY_SIZE),
  log10: unary(2, [0, 4], Math.log10, EVERY_SIZE),
  log1p: unary(1, [-0.9, 10], Math.log1p, EVERY_SIZE),
  // C, unlike JavaScript, takes 1 to any power, and -1 to an infinite one, to be 1.
  pow: binary(
    1,
    [
      [0, 4],
      [-2, 2],
    ],
    (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
  ),
  sqrt: unary(1, [0, 100], Math.sqrt, EVERY_SIZE),
  rsqrt: unary(1, [0.01, 100], (x) => 1 / Math.sqrt(x)),
  cbrt: unary(2, [-100, 100], Math.cbrt, EVERY_SIZE),
  rcbrt: unary(1, [-100, 100], (x) => 1 / Math.cbrt(x)),
  hypot: binary(
    1,
    [
      [-10, 10],
      [0, 10],
    ],
    Math.hypot,
  ),
  rhypot: binary(
    1,
    [
      [-100, 100],
      [-10, 100],
    ],
    (x, y) => 1 / Math.hypot(x, y),
  ),
  fmod: binary(
    0,
    [
      [-1e4, 1e4],
      [-3, 3],
    ],
    (x, y) => x % y,
  ),
  sin: unary(1, [-7, 7], Math.sin, EVERY_SIZE),
  cos: unary(1, [-7, 7], Math.cos, EVERY_SIZE),
  tan: unary(1, [-4.6, 4.6], Math.tan, EVERY_SIZE),
  sinpi: unary(2, [-0.5, 0.5], (x) => Math.sin(Math.PI * x), [0, -0]),
  cospi: unary(2, [-0.3, 0.3], (x) => Math.cos(Math.PI * x), [1, 2, -3]),
  asin: unary(2, [-1, 1], Math.asin),
  acos: unary(1, [-1, 1], Math.acos),
  atan: unary(2, [-10, 10], Math.atan, EVERY_SIZE),
  atan2: binary(
    1,
    [
      [-4, 4],
      [-2, 2],
    ],
    Math.atan2,
  ),
  sinh: unary(1, [-5, 5], Math.sinh, EVERY_SIZE),
  cosh: unary(1, [-5, 5], Math.cosh, EVERY_SIZE),
  tanh: unary(2, [-5, 5], Math.tanh, EVERY_SIZE),
  asinh: unary(1, [-10, 10], Math.asinh, EVERY_SIZE),
  acosh: unary(1, [1, 100], Math.acosh, EVERY_SIZE),
  atanh: unary(1, [-0.9, 0.9], Math.atanh),
  erf: tabulated(4, [
    [-3.25, -0.9999956972205363],
    [0.125, 0.1403162048013338],
    [1.5, 0.9661051464753108],
  ]),
  erfc: tabulated(2, [
    [-1.5, 1.9661051464753108],
    [0.25, 0.7236736098317631],
    [3.75, 1.1372725656979665e-7],
  ]),
  erfcx: tabulated(5, [
    [-1.5, 18.653886256262734],
    [0.25, 0.7703465477309968],
    [2, 0.25539567631050575],
  ]),
  erfinv: tabulated(8, [
    [-0.5, -0.4769362762044699],
    [0.875, 1.0847870400692832],
    [0.999755859375, 2.5939005131344874],
  ]),
  erfcinv: tabulated(8, [
    [9.313225746154785e-10, 4.328028275800946],
    [0.25, 0.8134198475976185],
    [1.5, -0.4769362762044699],
  ]),
  normcdf: tabulated(8, [
    [-3, 0.0013498980316300946],
    [0.25, 0.5987063256829237],
    [2, 0.9772498680518208],
  ]),
  normcdfinv: tabulated(8, [
    [9.5367431640625e-7, -4.7630010342678135],
    [0.25, -0.6744897501960817],
    [0.875, 1.150349380376008],
  ]),
  lgamma: tabulated(4, [
    [0.5, 0.5723649429247001],
    [2.25, 0.1248717148923966],
    [17.5, 32.08111489594735],
  ]),
  tgamma: tabulated(6, [
    [0.5, 1.772453850905516],
    [6, 120.0],
    [14.25, 11964299312.153847],
  ]),
  j0: tabulated(8, [
    [0.5, 0.9384698072408129],
    [4, -0.39714980986384735],
    [35, -0.12684568275631258],
  ]),
  j1: tabulated(8, [
    [0.5, 0.2422684576748739],
    [5.5, -0.34143821542904335],
    [30, -0.11875106261662294],
  ]),
  y0: tabulated(8, [
    [0.25, -0.9315730249300587],
    [5.5, -0.339480592881911],
    [30, -0.11729573168666403],
  ]),
  y1: tabulated(8, [
    [0.5, -1.471472392670243],
    [4, 0.3979257105571],
    [35, 0.12751273354559012],
  ]),
};

const BINARY = ["pow", "hypot", "rhypot", "fmod", "atan2"];

const TYPES = {
  float: { Elements: Float32Array, suffix: "f", digits: 24, least: 2 ** -149, referenceUlps: 0 },
  double: { Elements: Float64Array, suffix: "", digits: 53, least: Number.MIN_VALUE, referenceUlps: 1 },
} as const;

const source = Object.entries(TYPES)
  .flatMap(([type, { suffix }]) =>
    Object.keys(SUBJECTS).map(
      (name) => `__global__ void ${name}_${type}(const ${type}* in, ${type}* out, int count) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < count) out[i] = ${name}${suffix}(in[2 * i]${BINARY.includes(name) ? ", in[2 * i + 1]" : ""});
      }`,
    ),
  )
  .join("\n");

/** Adapters may take these for zero, so they have a case of their own. */
function isSubnormalFloat(value: number): boolean {
  return Math.fround(value) !== 0 && Math.abs(value) < 2 ** -126;
}

async function checkFunction(
  t: Fixture,
  name: string,
  type: keyof typeof TYPES,
  subnormal: boolean,
): Promise<void> {
  const { ulps, inputs: rows, reference } = SUBJECTS[name];
  const { Elements, digits, least, referenceUlps } = TYPES[type];
  const inputs = rows.filter((row) => {
    const [x, y] = new Elements(row);
    return subnormal === (type === "float" && [x, y, reference(x, y)].some(isSubnormalFloat));
  });
  if (inputs.length === 0) return;
  const values = new Elements(inputs.flat());
  const out = t.gpu.upload(new Elements(inputs.length));
  const shape = { grid: Math.ceil(out.length / 64), block: 64 };
  t.kernel(`${name}_${type}`).launch(shape, t.gpu.upload(values), out, out.length);

  const expected = new Elements(inputs.map((_, i) => reference(values[2 * i], values[2 * i + 1])));
  const isClose = (actual: number, wanted: number): boolean => {
    if (!Number.isFinite(wanted) || wanted === 0) return Object.is(actual, wanted);
    const ulp = Math.max(2 ** (Math.floor(Math.log2(Math.abs(wanted))) + 1 - digits), least);
    return Math.abs(actual - wanted) <= (ulps && ulps + referenceUlps) * ulp;
  };
  const results = await out.read();
  const bad = results.findIndex((actual, i) => !isClose(actual, expected[i]));
  t.ok(bad < 0, `${name}(${inputs[bad]}) is ${results[bad]}, close to ${expected[bad]}`);
}

export const mathCases = defineCases("math", { kernels: { source } }, (test) => {
  for (const name of Object.keys(SUBJECTS)) {
    test(name, { params: { type: ["float", "double"] as const } }, (t, { type }) =>
      checkFunction(t, name, type, false),
    );
  }

  test("subnormal-floats", async (t) => {
    for (const name of Object.keys(SUBJECTS)) await checkFunction(t, name, "float", true);
  });
});
