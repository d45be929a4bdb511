import { selfCheckingCases } from "./self-checking.ts";

export const languageCases = selfCheckingCases(
  "language",
  `
template <int power> __device__ int raised(int x) { return x * raised<power - 1>(x); }
template <> __device__ int raised<0>(int) { return 1; }
template <class... Terms> __device__ auto total(Terms... terms) { return (terms + ...); }
CASE(templates, 1, 40) {
  CHECK(raised<3>(t) == t * t * t);
  CHECK(total(t, 0.5f, 2ll) == t + 2.5f);
}

template <class Action> __device__ __noinline__ void repeat(int times, Action action) {
  for (int i = 0; i < times; i++) action(i);
}
CASE(lambdas, 1, 40) {
  int sum = 0, step = opaque(3);
  repeat(t, [&sum, step](int i) { sum += step * i; });
  CHECK(2 * sum == 3 * t * (t - 1));
  auto next = [count = t]() mutable { return count++; };
  next();
  CHECK(next() == t + 1);
}

struct Record { char tag; double weight; short parts[5]; };
__device__ __noinline__ Record doubled(Record record) {
  record.weight *= 2;
  record.parts[record.tag % 5] *= 2;
  return record;
}
CASE(structs_by_value, 1, 40) {
  const Record before = {char(t), t + 0.25, {1, 2, 3, 4, 5}}, after = doubled(before);
  CHECK(after.weight == 2 * t + 0.5 && before.weight == t + 0.25);
  for (int i = 0; i < 5; i++) CHECK(after.parts[i] == before.parts[i] * (i == t % 5 ? 2 : 1));
}

struct Flags { unsigned low : 3; int middle : 7; unsigned long long high : 40; };
CASE(bit_fields_and_unions, 1, 40) {
  Flags* flags = (Flags*)scratch + t;
  *flags = {unsigned(t), -t, (1ull << 39) + t};
  __syncthreads();
  const Flags other = ((Flags*)scratch)[39 - t];
  CHECK(other.low == (39 - t) % 8 && other.middle == t - 39 && other.high == (1ull << 39) + 39 - t);
  union { float real; unsigned char bytes[4]; } both = {opaque(-2.0f)};
  CHECK(both.bytes[t % 4] == (t % 4 == 3 ? 0xc0 : 0));
}

struct Counted {
  int& live;
  __device__ Counted(int& live) : live(live) { live++; }
  __device__ ~Counted() { live--; }
};
CASE(destructors, 1, 40) {
  int live = 0;
  for (int i = 0; i < opaque(9); i++) {
    Counted outer(live);
    if (i == t) break;
    if (i & 1) continue;
    Counted inner(live);
    CHECK(live == 2);
  }
  CHECK(live == 0);
}

CASE(divergent_loops, 1, 70) {
  int steps = 0;
  for (unsigned n = t + 1; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
  if (t == 0 || t == 5 || t == 26) CHECK(steps == (t == 0 ? 0 : t == 5 ? 8 : 111));
  int found = -1;
  for (int row = 0; row < 10 && found < 0; row++) {
    int column = 0;
    do {
      if (row * 7 + column == t) { found = row * 100 + column; break; }
    } while (++column < 7);
  }
  CHECK(found == t / 7 * 100 + t % 7);
}

CASE(switch_with_fallthrough, 1, 40) {
  int value = 0;
  switch (t % 5) {
    case 0: value += 1;
    case 1: value += opaque(10); break;
    case 3: return;
    default: value = opaque(-1);
  }
  CHECK(value == (t % 5 == 0 ? 11 : t % 5 == 1 ? 10 : -1) && t % 5 != 3);
}

CASE(goto_into_a_loop, 1, 40) {
  int firsts = 0, seconds = 0;
  if (t & 1) goto second;
first:
  firsts += opaque(1);
second:
  seconds += opaque(1);
  if (seconds < t) goto first;
  CHECK(seconds == (t == 0 ? 1 : t) && firsts == seconds - (t & 1));
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ void countDown(int n, int* visits);
__device__ __noinline__ void viaOther(int n, int* visits) { int own = 0; countDown(n, &own); *visits += own + 1; }
__device__ __noinline__ void countDown(int n, int* visits) { if (n > 0) viaOther(n - 1, visits); }
CASE(recursion, 1, 40) {
  const int expected[] = {0, 1, 1, 2, 3, 5, 8, 13};
  CHECK(fibonacci(t % 8) == expected[t % 8]);
  int visits = 0;
  countDown(t % 5, &visits);
  CHECK(visits == t % 5);
}

struct Shape { __device__ virtual int area() const = 0; };
struct Named { __device__ virtual char initial() const { return '?'; } };
struct Square : Shape {
  int side;
  __device__ Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};
struct Box : Named, Shape {
  int width;
  __device__ Box(int width) : width(width) {}
  __device__ int area() const override { return 2 * width; }
  __device__ char initial() const override { return 'B'; }
};
CASE(virtual_calls, 1, 40) {
  Square square(t);
  Box box(t);
  CHECK(opaque(t % 3 ? (Shape*)&square : &box)->area() == (t % 3 ? t * t : 2 * t));
  CHECK(opaque((Named*)&box)->initial() == 'B');
}

__device__ float halved(float x) { return x / 2; }
__device__ float negated(float x) { return -x; }
__device__ float (*transforms[])(float) = {halved, negated};
CASE(function_pointers, 1, 40) { CHECK(transforms[t & 1](t) == (t & 1 ? -t : t / 2.0f)); }

CASE(private_arrays, 2, 70) {
  int values[24];
  for (int i = 0; i < 24; i++) values[(i + t) % 24] = i * 7 % 24 + t;
  for (int i = 1; i < 24; i++) {
    for (int j = i; j > 0 && values[j] < values[j - 1]; j--) {
      const int moved = values[j];
      values[j] = values[j - 1], values[j - 1] = moved;
    }
  }
  for (int i = 0; i < 24; i++) CHECK(values[i] == i + t);
}

CASE(pointers_into_any_memory, 1, 48) {
  __shared__ int shared[48];
  int own = 0;
  shared[t] = 0;
  *opaque(t % 3 == 0 ? &own : t % 3 == 1 ? shared + t : scratch + t) = t + 1;
  CHECK(own + 100 * shared[t] + 10000 * scratch[t] == (t + 1) * (t % 3 == 0 ? 1 : t % 3 == 1 ? 100 : 10000));
}

CASE(scalar_widths, 1, 8) {
  CHECK((signed char)(opaque(127) + t) == (t == 0 ? 127 : t - 129));
  CHECK(opaque<short>(-32768) / opaque<short>(7) == -4681 && opaque<signed char>(-7) % 4 == -3);
  CHECK((unsigned short)(opaque<unsigned short>(65535) + t) == (t == 0 ? 65535 : t - 1));
  CHECK(opaque(-9ll << 40) >> (40 + t) == -9 >> t && opaque(~0ull) / 10 == 1844674407370955161);
  CHECK(opaque(0xfffffffbu) / (t + 2) * (t + 2) + 0xfffffffbu % (t + 2) == 0xfffffffbu);
  CHECK(float(opaque(~0ull)) == 0x1p64f && (unsigned long long)opaque(0x1.8p63) == 3ull << 62);
  CHECK(int(opaque(-2.9f)) == -2 && opaque(t > 3) + opaque(true) == 1 + (t > 3));
  CHECK(sizeof(long) == 8 && sizeof(void*) == 8 && sizeof(size_t) == 8);
}

CASE(vector_types, 1, 40) {
  float4* stored = (float4*)scratch;
  stored[t] = make_float4(t, 1, 2, 3) * 2.0f + make_float4(1, 1, 1, 1);
  __syncthreads();
  CHECK(stored[39 - t] == make_float4(79 - 2 * t, 3, 5, 7));
  int3 triple = -make_int3(t, 2, 3);
  triple *= make_int3(2, 3, 4);
  CHECK(triple.x == -2 * t && triple.z == -12 && triple != make_int3(0, 0, 0));
  CHECK((make_uchar2(200, t) + make_uchar2(100, 1)).x == 44 && (make_uint2(t, 1) << make_uint2(1, 4)).y == 16);
  CHECK(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(short2) == 4 && sizeof(double2) == 16);
}

__constant__ int primes[] = {2, 3, 5, 7};
__device__ Record initialized = {'r', 1.5, {9, 8, 7}};
__device__ const short* intoInitialized = initialized.parts + 1;
CASE(module_variables, 1, 40) {
  CHECK(primes[t % 4] == (t % 4 == 0 ? 2 : t % 4 * 2 + 1));
  CHECK(initialized.weight == 1.5 && intoInitialized[t % 3] == (t % 3 == 2 ? 0 : 8 - t % 3));
  CHECK("kernel"[t % 7] == opaque("a kernel")[t % 7 + 2]);
}

CASE(memcpy_and_memset, 1, 30) {
  char own[40];
  memset(own, 7, 40);
  memset(own + 1, t, t);
  char* copy = (char*)scratch + 41 * t;
  memcpy(copy, own, t + 2);
  CHECK(copy[0] == 7 && copy[t] == (t ? t : 7) && copy[t + 1] == 7 && copy[t + 2] == 0);
}

struct Node { int value; Node* next; };
CASE(new_and_delete, 2, 70) {
  Node* list = nullptr;
  for (int i = 0; i < t % 5; i++) list = new Node{t, list};
  int* block = (int*)malloc(40 * t + 4);
  for (int i = 0; i <= 10 * t; i++) block[i] = t;
  __syncthreads();
  int sum = 0;
  while (Node* node = list) { sum += node->value; list = node->next; delete node; }
  for (int i = 0; i <= 10 * t; i++) CHECK(block[i] == t);
  CHECK(sum == t % 5 * t && (size_t)block % 16 == 0);
  free(block);
}
`,
);
