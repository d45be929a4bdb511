/** What WGSL's own `f32` leaves open: NaN, saturation, and the rounding of division and square roots. */
export const FLOATS = /* wgsl */ `
fn f32_magnitude(a: f32) -> u32 {
  return bitcast<u32>(a) & 0x7fffffffu;
}
fn f32_is_nan(a: f32) -> bool {
  return f32_magnitude(a) > 0x7f800000u;
}
fn f32_is_normal(a: f32) -> bool {
  return f32_magnitude(a) - 0x800000u < 0x7f000000u;
}
fn f32_ordered(a: f32, b: f32) -> bool {
  return max(f32_magnitude(a), f32_magnitude(b)) <= 0x7f800000u;
}
fn f32_copysign(a: f32, b: f32) -> f32 {
  return bitcast<f32>(f32_magnitude(a) | (bitcast<u32>(b) & 0x80000000u));
}
fn f32_fmin(a: f32, b: f32) -> f32 {
  return select(select(min(a, b), a, f32_is_nan(b)), b, f32_is_nan(a));
}
fn f32_fmax(a: f32, b: f32) -> f32 {
  return select(select(max(a, b), a, f32_is_nan(b)), b, f32_is_nan(a));
}
// Keeps the optimiser from looking into how a value was made.
fn f32_as_it_is(a: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(a) ^ launch.zero);
}
// A GPU multiplies by a rough reciprocal, which vanishes for the largest divisors.
fn f32_fdiv(a: f32, b: f32) -> f32 {
  let scale = select(1.0f, 0.25f, abs(b) > 0x1p126f);
  let dividend = a * scale;
  let divisor = b * scale;
  let reciprocal = 1.0f / divisor;
  let rough = f32_as_it_is(dividend * reciprocal);
  let refined = fma(fma(-divisor, rough, dividend), reciprocal, rough);
  return select(rough, refined, f32_is_normal(refined));
}
// Zero, infinity and the largest divisors all lead to a result that is zero or NaN.
fn f32_quick_fdiv(a: f32, b: f32) -> f32 {
  let reciprocal = 1.0f / b;
  let rough = f32_as_it_is(a * reciprocal);
  var refined = fma(fma(-b, rough, a), reciprocal, rough);
  if (!(abs(refined) > 0.0f)) {
    refined = f32_fdiv(a, b);
  }
  return refined;
}
fn f32_sqrt(a: f32) -> f32 {
  let reciprocal = inverseSqrt(a);
  let rough = f32_as_it_is(a * reciprocal);
  let refined = fma(f32_as_it_is(fma(-rough, rough, a)), 0.5f * reciprocal, rough);
  return select(select(refined, a, bitcast<u32>(a) == 0x7f800000u), f32_copysign(0.0f, a), f32_magnitude(a) < 0x800000u);
}
fn f32_to_i32(a: f32) -> u32 {
  return select(select(u32(i32(a)), 0x7fffffffu, a >= 0x1p31f), 0u, f32_is_nan(a));
}
fn f32_to_u32(a: f32) -> u32 {
  return select(select(u32(a), 0xffffffffu, a >= 0x1p32f), 0u, f32_is_nan(a));
}
// Rounds significand * 2^(exponent - 127 - 62). Its top bit is clear.
fn f32_round(sign_word: u32, exponent: i32, significand: vec2u) -> f32 {
  let shift = i64_clz(significand) - 1u;
  let biased = exponent - i32(shift);
  let scaled = f64_shift_sticky(i64_shl(significand, shift), u32(max(1 - biased, 0)) + 32u).x;
  let rounded = (scaled + 0x3fu + ((scaled >> 7u) & 1u)) >> 7u;
  let bits = select(rounded + (u32(max(biased - 1, 0)) << 23u), 0x7f800000u, biased >= 255);
  return bitcast<f32>(select(bits, 0u, i64_is_zero(significand)) | (sign_word & 0x80000000u));
}
fn f32_from_u64(a: vec2u, sign_word: u32) -> f32 {
  let halved = a.y >> 31u;
  return f32_round(sign_word, 189 + i32(halved), f64_shift_sticky(a, halved));
}
fn f32_from_f64(a: vec2u) -> f32 {
  if (f64_is_nan(a)) {
    return bitcast<f32>((a.y & 0x80000000u) | 0x7fc00000u | (i64_shl(a, 3u).y & 0x3fffffu));
  }
  return f32_round(a.y, f64_exponent(a) - 886, f64_significand(a));
}
`;
