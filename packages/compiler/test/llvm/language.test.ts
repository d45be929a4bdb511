import { differential, randomBits, rowsOf, type Suite, sorted } from "./differential.ts";
import { decode, encode } from "./float-model.ts";

const DECLARATIONS = `
#define OPAQUE __device__ __attribute__((noinline))
template <class Lane, int N> using Vector = Lane __attribute__((ext_vector_type(N)));
using Bytes = Vector<u8, 8>; using Shorts = Vector<short, 4>; using Words = Vector<u32, 2>;
OPAQUE Bytes mix(Bytes a, Bytes b) { return a * b + (a >> 3); }
OPAQUE void put(Vector<u8, 3>* to, Vector<u8, 3> value) { *to = value; }

struct Fields { int small : 3; unsigned middle : 13; long long large : 41; bool flag : 1; };
struct __attribute__((packed)) Packed { char tag; u64 value; unsigned triple : 24; };
union Overlay { u64 whole; u16 quarters[4]; float halves[2]; };
struct Mixed { char tag; double ratio; short list[3]; u128 wide; };
OPAQUE Fields fields(u64 bits) { return {int(bits), unsigned(bits >> 3), (long long)(bits >> 7), bool(bits & 64)}; }
OPAQUE Mixed mixed(u64 a, u64 b) { return {char(a), 0.5, {short(b), short(b >> 16), short(b >> 32)}, u128(a) * b}; }
OPAQUE int spoil(Mixed copy, int index) { copy.list[index] = 0; return copy.list[0] + copy.list[1] + copy.list[2]; }
OPAQUE void bump(Packed* packed) { packed->value += packed->triple++; }

struct Shape { u32 size; __device__ virtual u32 area() const = 0; __device__ u32 half() const { return size / 2; } };
struct Named { __device__ virtual u32 id() const { return 1; } };
struct Square : Shape { __device__ u32 area() const override { return size * size; } };
struct Tile : Named, Square { __device__ u32 area() const override { return size + id(); } __device__ u32 id() const override { return 7; } };
struct Root { u32 value; }; struct Left : virtual Root {}; struct Right : virtual Root {}; struct Diamond : Left, Right {};
OPAQUE u32 valueOf(Right& right) { return right.value; }
OPAQUE u32 invoke(const Shape& shape, u32 (Shape::*method)() const) { return (shape.*method)(); }
__device__ u64 twice(u64 value) { return 2 * value; }
__device__ u64 thirdings(u64 value) { return value < 2 ? 0 : 1 + thirdings(value / 3); }
__device__ u64 (*steps[])(u64) = {twice, thirdings};
OPAQUE u64 total(int count, ...) {
  __builtin_va_list list; __builtin_va_start(list, count);
  u64 sum = __builtin_va_arg(list, int) + u64(__builtin_va_arg(list, double));
  sum += __builtin_va_arg(list, Mixed).list[1];
  while (count--) sum += __builtin_va_arg(list, u64);
  __builtin_va_end(list);
  return sum;
}

__constant__ short table[5] = {-1, 2, -3, 4};
__device__ const short* places[] = {table + 3, &table[0], nullptr};
__device__ const char* words[] = {"one", "t\\"w\\\\o", "\\xff"};
struct Link { Link* next; u32 value; };
__device__ Link ring[2] = {{ring + 1, 10}, {ring, 20}};
__attribute__((managed)) u32 first = 11, second = 12;

template <class T> struct Cells { T before, value, after; };
__device__ Cells<u64> arena[1024];
#define ATOMIC(statement) ({ \\
  auto& cells = *(Cells<T>*)&arena[row]; cells = {c, a, c}; T* p = &cells.value; T expected = b; \\
  T old = statement; cells.before != c || cells.after != c || old != a ? -2 : result(cells.value); })
`;

const { asIntN, asUintN } = BigInt;
const random = randomBits(1n);
const rowsFor = (bits: number) => rowsOf([0n, 1n, asUintN(bits, -1n)], 60, () => asUintN(bits, random()));
const lanes = (value: bigint, bits: number) =>
  Array.from({ length: 64 / bits }, (_, lane) => asUintN(bits, value >> BigInt(bits * lane)));
const join = (values: bigint[], bits: number) =>
  values.reduceRight((whole, value) => (whole << BigInt(bits)) | asUintN(bits, value), 0n);
const zip = (a: bigint, b: bigint, bits: number, compute: (left: bigint, right: bigint) => bigint) =>
  join(
    lanes(a, bits).map((lane, index) => compute(lane, lanes(b, bits)[index])),
    bits,
  );
const shorts = (value: bigint) => lanes(value, 16).map((lane) => asIntN(16, lane));
const sum = (values: bigint[]) => values.reduce((total, value) => total + value);
const thirdings = (value: bigint): bigint => (value < 2n ? 0n : 1n + thirdings(value / 3n));

const vectors: Suite["expressions"] = {
  "as<u64>(mix(as<Bytes>(a), as<Bytes>(b)))": (a, b) =>
    zip(a, b, 8, (left, right) => left * right + (left >> 3n)),
  "as<u64>(as<Shorts>(a) < as<Shorts>(b))": (a, b) =>
    zip(a, b, 16, (left, right) => -BigInt(asIntN(16, left) < asIntN(16, right))),
  "as<u64>(as<Shorts>(as<Words>(a) + as<Words>(b)).wzxx)": (a, b) => {
    const [x, , z, w] = lanes(
      zip(a, b, 32, (left, right) => left + right),
      16,
    );
    return join([w, z, x, x], 16);
  },
  "as<Bytes>(a)[b % 8]": (a, b) => lanes(a, 8)[Number(b % 8n)],
  "({ Shorts v = as<Shorts>(a); v[b % 4] = c; as<u64>(v); })": (a, b, c) =>
    join(lanes(a, 16).with(Number(b % 4n), c), 16),
  "__builtin_reduce_add(__builtin_convertvector(as<Shorts>(a), Vector<int, 4>))": (a) => sum(shorts(a)),
  "__builtin_reduce_min(as<Shorts>(a))": (a) => BigInt(Math.min(...shorts(a).map(Number))),
  "as<u8>(__builtin_convertvector(as<Bytes>(a) > as<Bytes>(b), Vector<bool, 8>))": (a, b) =>
    join(
      lanes(a, 8).map((lane, index) => BigInt(lane > lanes(b, 8)[index])),
      1,
    ),
  "({ Vector<u8, 3> v; put(&v, as<Bytes>(a).s741); v.x + v.z; })": (a) => lanes(a, 8)[7] + lanes(a, 8)[1],
  "__builtin_bswap64(a)": (a) => join(lanes(a, 8).reverse(), 8),
};

const records: Suite["expressions"] = {
  "fields(a).small": (a) => asIntN(3, a),
  "fields(a).middle + fields(b).flag": (a, b) => asUintN(13, a >> 3n) + ((b >> 6n) & 1n),
  "fields(a).large": (a) => asIntN(41, a >> 7n),
  "({ Packed p{1, a, u32(b)}; bump(&p); p.value ^ p.triple; })": (a, b) =>
    asUintN(64, a + asUintN(24, b)) ^ asUintN(24, b + 1n),
  "({ Overlay o{a}; o.quarters[b % 4] = c; o.whole; })": (a, b, c) =>
    join(lanes(a, 16).with(Number(b % 4n), c), 16),
  "(c & 1 ? mixed(a, b) : mixed(b, a)).list[2]": (a, b, c) => shorts(c & 1n ? b : a)[2],
  "mixed(a, b).wide >> 64": (a, b) => (a * b) >> 64n,
  "({ Mixed m = mixed(a, b); int rest = spoil(m, c % 3); rest + m.list[c % 3]; })": (_, b) =>
    sum(shorts(b).slice(0, 3)),
  "({ u8 bytes[8]; __builtin_memcpy(bytes, &a, 8); __builtin_memmove(bytes + 1, bytes, b % 8); as<u64>(bytes); })":
    (a, b) =>
      join(
        lanes(a, 8).map((lane, index, all) => (index >= 1 && index <= b % 8n ? all[index - 1] : lane)),
        8,
      ),
};

const calls: Suite["expressions"] = {
  "({ Square s; Tile t; s.size = t.size = a; Shape* p = b & 1 ? &s : &t; p->area(); })": (a, b) =>
    asUintN(32, b & 1n ? a * a : a + 7n),
  "({ Tile t; t.size = a; invoke(t, b & 1 ? &Shape::area : &Shape::half); })": (a, b) =>
    b & 1n ? asUintN(32, a + 7n) : asUintN(32, a) / 2n,
  "({ Diamond d; static_cast<Left&>(d).value = a; valueOf(d); })": (a) => asUintN(32, a),
  "steps[b & 1](a)": (a, b) => (b & 1n ? thirdings(a) : asUintN(64, 2n * a)),
  "total(2, short(c), 3.5f, mixed(a, b), a, b)": (a, b, c) =>
    asUintN(64, asIntN(16, c) + 3n + shorts(b)[1] + a + b),
  "[&, a](auto scale) { return a * scale + b; }(3)": (a, b) => asUintN(64, 3n * a + b),
};

const variables: Suite["expressions"] = {
  "table[a % 5]": (a) => [-1n, 2n, -3n, 4n, 0n][Number(a % 5n)],
  "places[a % 3] ? *places[a % 3] : 9": (a) => [4n, -1n, 9n][Number(a % 3n)],
  "places[0][-int(a % 4)]": (a) => [4n, -3n, 2n, -1n][Number(a % 4n)],
  "words[1][a % 6] + words[2][0]": (a) => BigInt('t"w\\o\0'.charCodeAt(Number(a % 6n)) - 1),
  "ring[a & 1].next->value": (a) => (a & 1n ? 10n : 20n),
  "a & 1 ? first : second": (a) => (a & 1n ? 11n : 12n),
};

function atomicsOn(type: string, bits: number): Suite {
  const fit = (value: bigint) => asIntN(bits, value);
  const fetch = (op: string) => `ATOMIC(__atomic_fetch_${op}(p, b, __ATOMIC_SEQ_CST))`;
  return {
    type,
    rows: rowsFor(bits).map((row) => row.map(fit)),
    expressions: {
      [fetch("add")]: (a, b) => fit(a + b),
      [fetch("nand")]: (a, b) => ~(a & b),
      [fetch("min")]: (a, b) => sorted(a, b)[0],
      "ATOMIC(__atomic_exchange_n(p, b, __ATOMIC_RELAXED))": (_, b) => b,
      "ATOMIC((__atomic_compare_exchange_n(p, &expected, c, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE), expected))":
        (a, b, c) => (a === b ? c : a),
    },
  };
}

const onWords = (expressions: Suite["expressions"]): Suite => ({
  type: "u64",
  rows: rowsFor(64),
  expressions,
});

differential(
  {
    vectors: onWords(vectors),
    "bit fields, unions and structs by value": onWords(records),
    "virtual, indirect and variadic calls": onWords(calls),
    "initial values of variables": onWords(variables),
    "atomics on bytes": atomicsOn("signed char", 8),
    "atomics on shorts": atomicsOn("short", 16),
    "atomics on long longs": atomicsOn("long long", 64),
    "atomics on halves": {
      type: "_Float16",
      rows: rowsFor(14),
      expressions: {
        "ATOMIC(__atomic_fetch_sub(p, b, __ATOMIC_RELAXED))": (a, b) =>
          encode(16, decode(16, a) - decode(16, b)),
      },
    },
  },
  DECLARATIONS,
);
