/** 64-bit integers as two words, low first. WGSL takes a shift count modulo 32. */
export const INTEGERS = /* wgsl */ `
fn i64_add(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}
fn i64_sub(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}
fn i64_product(a: u32, b: u32) -> vec2u {
  let lower = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let upper = (a & 0xffffu) * (b >> 16u) + (lower & 0xffffu);
  return vec2u(a * b, (a >> 16u) * (b >> 16u) + (lower >> 16u) + (upper >> 16u));
}
fn i64_mul(a: vec2u, b: vec2u) -> vec2u {
  return i64_product(a.x, b.x) + vec2u(0u, a.x * b.y + a.y * b.x);
}
fn i64_shl(a: vec2u, count: u32) -> vec2u {
  let low = a.x << count;
  let high = (a.y << count) | ((a.x >> 1u) >> ~count);
  return select(vec2u(low, high), vec2u(0u, low), (count & 32u) != 0u);
}
fn i64_lshr(a: vec2u, count: u32) -> vec2u {
  let low = (a.x >> count) | ((a.y << 1u) << ~count);
  let high = a.y >> count;
  return select(vec2u(low, high), vec2u(high, 0u), (count & 32u) != 0u);
}
fn i64_ashr(a: vec2u, count: u32) -> vec2u {
  let low = (a.x >> count) | ((a.y << 1u) << ~count);
  let high = u32(i32(a.y) >> count);
  return select(vec2u(low, high), i64_sext(high), (count & 32u) != 0u);
}
fn i64_sext(a: u32) -> vec2u {
  return vec2u(a, u32(i32(a) >> 31u));
}
fn i64_ult(a: vec2u, b: vec2u) -> bool {
  return select(a.y < b.y, a.x < b.x, a.y == b.y);
}
fn i64_slt(a: vec2u, b: vec2u) -> bool {
  return select(i32(a.y) < i32(b.y), a.x < b.x, a.y == b.y);
}
fn i64_is_zero(a: vec2u) -> bool {
  return (a.x | a.y) == 0u;
}
// Shorter than what WGSL compilers make of countLeadingZeros. The mask keeps the conversion from rounding up.
fn i32_clz(a: u32) -> u32 {
  return select(min(158u - (bitcast<u32>(f32(i32(a & ~(a >> 8u)))) >> 23u), 32u), 0u, i32(a) < 0);
}
fn i64_clz(a: vec2u) -> u32 {
  return i32_clz(select(a.y, a.x, a.y == 0u)) + select(0u, 32u, a.y == 0u);
}
fn i64_ctz(a: vec2u) -> u32 {
  return countTrailingZeros(select(a.x, a.y, a.x == 0u)) + select(0u, 32u, a.x == 0u);
}
fn i64_popcount(a: vec2u) -> u32 {
  return countOneBits(a.x) + countOneBits(a.y);
}
// Negates if the top bit of the sign is set.
fn i64_with_sign(a: vec2u, sign_word: u32) -> vec2u {
  return select(a, i64_sub(vec2u(), a), i32(sign_word) < 0);
}
// The quotient, and then the remainder.
fn i64_divide(a: vec2u, b: vec2u) -> vec4u {
  if ((a.y | b.y) == 0u) {
    return vec4u(a.x / b.x, 0u, a.x % b.x, 0u);
  }
  var quotient = vec2u();
  var rest = a;
  let steps = i32(i64_clz(b)) - i32(i64_clz(a));
  var part = i64_shl(b, u32(steps));
  for (var left = steps; left >= 0; left--) {
    let fits = !i64_ult(rest, part);
    rest = select(rest, i64_sub(rest, part), fits);
    quotient = i64_shl(quotient, 1u) | vec2u(u32(fits), 0u);
    part = i64_lshr(part, 1u);
  }
  return vec4u(quotient, rest);
}
fn i64_udiv(a: vec2u, b: vec2u) -> vec2u {
  return i64_divide(a, b).xy;
}
fn i64_urem(a: vec2u, b: vec2u) -> vec2u {
  return i64_divide(a, b).zw;
}
fn i64_sdiv(a: vec2u, b: vec2u) -> vec2u {
  return i64_with_sign(i64_udiv(i64_with_sign(a, a.y), i64_with_sign(b, b.y)), a.y ^ b.y);
}
fn i64_srem(a: vec2u, b: vec2u) -> vec2u {
  return i64_with_sign(i64_urem(i64_with_sign(a, a.y), i64_with_sign(b, b.y)), a.y);
}
// Some drivers give a remainder the sign of the divisor.
fn i32_srem(a: u32, b: u32) -> u32 {
  return a - u32(i32(a) / i32(b)) * b;
}
`;
