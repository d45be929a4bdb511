import { selfCheckingCases } from "./self-checking.ts";

export const intrinsicCases = selfCheckingCases(
  "intrinsics",
  `
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
namespace cg = cooperative_groups;

CASE(bit_counting, 1, 32) {
  CHECK(__popc(~0u << t) == 32 - t && __popcll(~0ull << t) == 64 - t);
  CHECK(__clz(1 << t) == 31 - t && __clzll(1ll << t) == 63 - t && __clz(opaque(0)) == 32);
  CHECK(__ffs(~0u << t) == t + 1 && __ffsll(1ull << (32 + t)) == t + 33 && __ffs(opaque(0)) == 0);
  CHECK(__brev(1u << t) == 0x80000000 >> t && __brevll(opaque(3ull)) == 3ull << 62);
  CHECK(__fns32(opaque(0xaau), 2, 2) == 5 && __fns32(opaque(0xaau), 6, -3) == 1);
}

CASE(integer_arithmetic, 1, 1) {
  CHECK(__mulhi(opaque(-2), 1 << 30) == -1 && __umulhi(opaque(~0u), ~0u) == 0xfffffffe);
  CHECK(__umul64hi(opaque(~0ull), ~0ull) == ~1ull && __mul64hi(opaque(-5ll << 60), 1ll << 8) == -80);
  CHECK(__mul24(opaque(0x1ffffff), 3) == -3 && __umul24(opaque(0x1000002u), 3) == 6);
  CHECK(__sad(opaque(-3), 4, 10) == 17 && __usad(opaque(3u), 9, 1) == 7 && __rhadd(opaque(4), 7) == 6);
  CHECK(__byte_perm(opaque(0x33221100u), 0x77665544, 0x0572) == 0x00557722);
  CHECK(__funnelshift_l(opaque(0xab000000u), 0x12, 40) == 0x12ab && __funnelshift_rc(opaque(1u), 7, 40) == 7);
  CHECK(min(opaque(-1), 2) == -1 && max(opaque(2.5f), 1.0f) == 2.5f && abs(opaque(-7)) == 7 && __ldg(scratch) == 0);
}

CASE(conversions, 1, 1) {
  const float x = opaque(-2.5f);
  CHECK(__float2int_rn(x) == -2 && __float2int_rd(x) == -3 && __float2int_ru(x) == -2 && __float2ll_rz(x) == -2);
  CHECK(__float_as_uint(x) == 0xc0200000 && __int_as_float(opaque(0x3f800000)) == 1);
  CHECK(__double2hiint(x) == int(0xc0040000) && __hiloint2double(opaque(0x3ff00000), 1) == 1 + 0x1p-52);
  CHECK(__saturatef(x) == 0 && __saturatef(-x) == 1 && __fdividef(x, 2) == -1.25f);
}

CASE(exact_math, 1, 1) {
  const float x = opaque(1 + 0x1p-12f);
  const double y = opaque(1 + 0x1p-27);
  CHECK(fmaf(x, x, -1) == 0x1p-11f + 0x1p-24f && fma(y, y, -1.0) == 0x1p-26 + 0x1p-54);
  // Each product is a tie, which the tiny addend must break.
  CHECK(fmaf(x, x, 0x1p-100f) == 1 + 0x1p-11f + 0x1p-23f && fmaf(x, x, -0x1p-100f) == 1 + 0x1p-11f);
  CHECK(fma(y, 1 + 0x1p-26, 0x1p-200) == 1 + 0x1.8p-26 + 0x1p-52);
  CHECK(roundf(opaque(-2.5f)) == -3 && rintf(opaque(2.5f)) == 2 && lround(opaque(0.49999999999999994)) == 0);
  CHECK(remainderf(opaque(7.0f), 2) == -1 && ldexpf(opaque(3.0f), -149) == 0x1.8p-148f && ilogb(opaque(0x1p-1070)) == -1070);
  int exponent, quotient;
  float whole;
  CHECK(frexpf(opaque(48.0f), &exponent) == 0.75f && exponent == 6);
  CHECK(remquo(opaque(-29.0), 8.0, &quotient) == 3 && quotient == -4);
  CHECK(modff(opaque(-3.25f), &whole) == -0.25f && whole == -3);
  CHECK(nextafterf(opaque(1.0f), 0) == 1 - 0x1p-24f && fdimf(opaque(1.0f), 3) == 0);
  const float nan = sqrtf(opaque(-1.0f));
  CHECK(isnan(nan) && fmaxf(nan, 2) == 2 && isinf(1 / opaque(0.0)) && signbit(opaque(-0.0f)) && !isfinite(nan));
}

CASE(clock_advances, 1, 1) {
  const long long start = clock64();
  while (clock64() == start) {}
  CHECK(clock64() > start);
}

CASE(half_precision, 1, 64) {
  const __half one = __float2half(opaque(1.0f)), own = __int2half_rn(t);
  CHECK(__half_as_ushort(one) == 0x3c00 && __half2float(own * own + one) == float(_Float16(float(_Float16(t * t)) + 1)));
  CHECK(__half2float(__float2half(opaque(2049.0f))) == 2048 && __half2float(__float2half(opaque(2051.0f))) == 2052);
  CHECK(__hisinf(__float2half(opaque(65520.0f))) && __half_as_ushort(__float2half(opaque(0x1p-24f))) == 1);
  CHECK(__hlt(-one, own) && __half2int_rz(hsqrt(__float2half(opaque(49.0f)))) == 7);
  const __half2 pair = __hfma2(__halves2half2(own, one), __floats2half2_rn(2, 3), __half2half2(one));
  CHECK(__low2float(pair) == 2 * t + 1 && __high2float(pair) == 4);
  CHECK(__half2float(__shfl_xor(own, 1)) == (t ^ 1));
}

CASE(bfloat16, 1, 8) {
  const __hip_bfloat16 own = __float2bfloat16(t);
  CHECK(__bfloat162float(own * own + own) == t * t + t);
  CHECK(__bfloat162float(__float2bfloat16(opaque(257.0f))) == 256 && __bfloat162float(__float2bfloat16(opaque(259.0f))) == 260);
  CHECK(__hisnan(__float2bfloat16(__uint_as_float(opaque(0x7f800001u)))));
}

CASE(complex_numbers, 1, 1) {
  const hipFloatComplex z = make_hipFloatComplex(opaque(3.0f), 4), product = hipCmulf(z, hipConjf(z));
  CHECK(hipCabsf(z) == 5 && hipCrealf(product) == 25 && hipCimagf(product) == 0);
  const hipDoubleComplex quotient = hipCdiv(hipComplexFloatToDouble(z), make_hipDoubleComplex(0, 2));
  CHECK(hipCreal(quotient) == 2 && hipCimag(quotient) == -1.5);
}

__device__ int groupSum(cg::thread_group group, int* cells, int value) {
  cells[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (unsigned rank = 0; rank < group.size(); rank++) sum += cells[rank];
  group.sync();
  return sum;
}
CASE(groups_of_any_kind, 2, 96) {
  __shared__ int cells[96];
  const cg::thread_block block = cg::this_thread_block();
  CHECK(block.size() == 96 && block.thread_rank() == t && block.group_index().x == blockIdx.x);
  CHECK(groupSum(block, cells, t) == 95 * 48);
  CHECK(groupSum(cg::tiled_partition(block, 8), cells + (t & ~7), t) == 8 * (t & ~7) + 28);
}

CASE(tiles, 1, 128) {
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  CHECK(tile.thread_rank() == t % 16 && tile.meta_group_rank() == t / 16 && tile.meta_group_size() == 8);
  CHECK(tile.shfl(t, 2) == (t & ~15) + 2);
  CHECK(tile.shfl_down(t, 3) == (t % 16 < 13 ? t + 3 : t));
  CHECK(tile.ballot(t % 16 < 3) == 7);
  CHECK(tile.any(t == 40) == (t / 16 == 2));
}

CASE(coalesced_groups, 1, 128) {
  if (t % 4 != 1) return;
  const cg::coalesced_group active = cg::coalesced_threads();
  CHECK(active.size() == warpSize / 4 && active.thread_rank() == t % warpSize / 4);
  CHECK(active.shfl(t, 1) == t - t % warpSize + 5);
  CHECK(active.shfl_up(t, 1) == (active.thread_rank() == 0 ? t : t - 4));
}
`,
);
