/** What a step of `f64_run` can do, by its number. */
export const RUN_OPERATIONS: readonly string[] = ["fadd", "fsub", "fmul"];
export const RUN_STEPS = 32;

/** IEEE 754 doubles in software, rounding to nearest. Drivers inline every call, so these are kept short. */
export const DOUBLES = /* wgsl */ `
fn f64_fabs(a: vec2u) -> vec2u {
  return vec2u(a.x, a.y & 0x7fffffffu);
}
fn f64_fneg(a: vec2u) -> vec2u {
  return vec2u(a.x, a.y ^ 0x80000000u);
}
fn f64_copysign(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x, (a.y & 0x7fffffffu) | (b.y & 0x80000000u));
}
fn f64_is_nan(a: vec2u) -> bool {
  return ((a.y & 0x7fffffffu) | min(a.x, 1u)) > 0x7ff00000u;
}
fn f64_is_finite(a: vec2u) -> bool {
  return (a.y & 0x7ff00000u) != 0x7ff00000u;
}
fn f64_is_zero(a: vec2u) -> bool {
  return (a.x | (a.y << 1u)) == 0u;
}
// A finite magnitude is its significand * 2^(exponent - 1075).
fn f64_exponent(a: vec2u) -> i32 {
  return max(i32((a.y >> 20u) & 0x7ffu), 1);
}
fn f64_significand(a: vec2u) -> vec2u {
  return vec2u(a.x, (a.y & 0xfffffu) | min(a.y & 0x7ff00000u, 0x100000u));
}
// The significand with bit 52 set, and the exponent that goes with it.
fn f64_normalise(a: vec2u) -> vec3u {
  let significand = f64_significand(a);
  let shift = i64_clz(significand) - 11u;
  return vec3u(i64_shl(significand, shift), u32(f64_exponent(a)) - shift);
}
// Shifts right, and sets the lowest bit if any are lost.
fn f64_shift_sticky(a: vec2u, count: u32) -> vec2u {
  let shift = min(count, 63u);
  let kept = i64_lshr(a, shift);
  return kept | vec2u(u32(any(i64_shl(kept, shift) != a)), 0u);
}
// Rounds significand * 2^(exponent - 1023 - 62), where bit 62 is the highest that is set.
fn f64_round_normal(sign_word: u32, exponent: i32, significand: vec2u) -> vec2u {
  let scaled = f64_shift_sticky(significand, u32(max(1 - exponent, 0)));
  let rounded = i64_lshr(i64_add(scaled, vec2u(0x1ffu + ((scaled.x >> 10u) & 1u), 0u)), 10u);
  let finite = rounded + vec2u(0u, u32(max(exponent - 1, 0)) << 20u);
  return select(finite, vec2u(0u, 0x7ff00000u), exponent >= 2047) | vec2u(0u, sign_word & 0x80000000u);
}
// The same for any significand whose top bit is clear.
fn f64_round(sign_word: u32, exponent: i32, significand: vec2u) -> vec2u {
  let shift = i64_clz(significand) - 1u;
  let biased = select(exponent - i32(shift), 0, i64_is_zero(significand));
  return f64_round_normal(sign_word, biased, i64_shl(significand, shift));
}
fn f64_fadd(a: vec2u, b: vec2u) -> vec2u {
  let swapped = i64_ult(f64_fabs(a), f64_fabs(b));
  let large = select(a, b, swapped);
  let small = select(b, a, swapped);
  let exponent = f64_exponent(large);
  let aligned = f64_shift_sticky(i64_shl(f64_significand(small), 9u), u32(exponent - f64_exponent(small)));
  let total = i64_add(i64_shl(f64_significand(large), 9u), i64_with_sign(aligned, a.y ^ b.y));
  let finite = f64_round(select(large.y, a.y & b.y, i64_is_zero(total)), exponent + 1, total);
  let invalid = f64_is_nan(large) | ((a.y ^ b.y) == 0x80000000u);
  return select(large | vec2u(0u, select(0u, 0x80000u, invalid)), finite, f64_is_finite(large));
}
fn f64_fsub(a: vec2u, b: vec2u) -> vec2u {
  return f64_fadd(a, f64_fneg(b));
}
// A product or quotient, given whether something about the operands makes it vanish, and whether unbounded.
fn f64_scaled(a: vec2u, b: vec2u, ordinary: vec2u, vanishes: bool, unbounded: bool) -> vec2u {
  let invalid = f64_is_nan(a) | f64_is_nan(b) | (vanishes & unbounded);
  let special = select(select(0u, 0x7ff00000u, unbounded) | ((a.y ^ b.y) & 0x80000000u), 0x7ff80000u, invalid);
  return select(ordinary, vec2u(0u, special), vanishes | unbounded);
}
fn f64_fmul(a: vec2u, b: vec2u) -> vec2u {
  let left = f64_normalise(a);
  let right = f64_normalise(b);
  let low = i64_product(left.x, right.x);
  let middle = i64_add(i64_add(i64_product(left.x, right.y), i64_product(left.y, right.x)), vec2u(low.y, 0u));
  let high = i64_add(i64_product(left.y, right.y), vec2u(middle.y, 0u));
  let top = i64_shl(high, 21u) | vec2u((middle.x >> 11u) | min((middle.x << 21u) | low.x, 1u), 0u);
  let carry = top.y >> 30u;
  let significand = select(i64_shl(top, 1u), top, carry != 0u);
  let product = f64_round_normal(a.y ^ b.y, i32(left.z + right.z + carry) - 1023, significand);
  return f64_scaled(a, b, product, f64_is_zero(a) | f64_is_zero(b), !(f64_is_finite(a) & f64_is_finite(b)));
}
var<private> f64_registers: array<vec2u, ${3 * RUN_STEPS}>;
// A byte for each operand's register, and then the operation.
var<private> f64_steps: array<u32, ${RUN_STEPS}>;
fn f64_run(count: u32) {
  for (var index = 0u; index < count + launch.zero; index++) {
    let fields = f64_steps[index];
    let a = f64_registers[fields & 0xffu];
    let b = f64_registers[(fields >> 8u) & 0xffu];
    var result: vec2u;
    if (fields >= 0x20000u) {
      result = f64_fmul(a, b);
    } else {
      result = f64_fadd(a, b ^ vec2u(0u, (fields >> 16u) << 31u));
    }
    f64_registers[index] = result;
  }
}
// Long division in digits of ten bits. A digit may be one too low, which the next makes up for.
fn f64_fdiv(a: vec2u, b: vec2u) -> vec2u {
  let dividend = f64_normalise(a);
  let divisor = f64_normalise(b);
  var rest = dividend.xy;
  var digits = vec2u();
  for (var place = 0u; place < 6u + launch.zero; place++) {
    rest = i64_shl(rest, 10u);
    let digit = vec2u(rest.y / (divisor.y + 1u), 0u);
    rest = i64_sub(rest, i64_mul(divisor.xy, digit));
    digits = i64_add(i64_shl(digits, 10u), digit);
  }
  digits = i64_add(digits, vec2u(u32(!i64_ult(rest, divisor.xy)), 0u));
  digits.x |= u32(!i64_is_zero(rest) & any(rest != divisor.xy));
  let quotient = f64_round(a.y ^ b.y, i32(dividend.z - divisor.z) + 1025, digits);
  return f64_scaled(a, b, quotient, f64_is_zero(a) | !f64_is_finite(b), !f64_is_finite(a) | f64_is_zero(b));
}
fn f64_sqrt(a: vec2u) -> vec2u {
  let parts = f64_normalise(a);
  let power = i32(parts.z) - 1023;
  var rest = i64_shl(parts.xy, 1u + u32(power & 1));
  var twice = vec2u();
  for (var bit = vec2u(launch.zero, 0x200000u); !i64_is_zero(bit); bit = i64_lshr(bit, 1u)) {
    let trial = twice | bit;
    let fits = !i64_ult(rest, trial);
    twice = select(twice, i64_add(trial, bit), fits);
    rest = i64_shl(select(rest, i64_sub(rest, trial), fits), 1u);
  }
  let root = f64_round_normal(0u, (power >> 1u) + 1023, i64_shl(twice, 8u) | vec2u(u32(!i64_is_zero(rest)), 0u));
  let nonzero = select(select(a, root, f64_is_finite(a)), vec2u(0u, 0x7ff80000u), i32(a.y) < 0);
  return select(nonzero, a, f64_is_zero(a));
}
fn f64_feq(a: vec2u, b: vec2u) -> bool {
  return (all(a == b) & !f64_is_nan(a)) | f64_is_zero(a | b);
}
fn f64_fne(a: vec2u, b: vec2u) -> bool {
  return !f64_feq(a, b);
}
// An integer that is in the same order as the numbers.
fn f64_rank(a: vec2u) -> vec2u {
  return i64_with_sign(f64_fabs(a), a.y);
}
fn f64_flt(a: vec2u, b: vec2u) -> bool {
  return i64_slt(f64_rank(a), f64_rank(b)) & !(f64_is_nan(a) | f64_is_nan(b));
}
fn f64_fle(a: vec2u, b: vec2u) -> bool {
  return !(i64_slt(f64_rank(b), f64_rank(a)) | f64_is_nan(a) | f64_is_nan(b));
}
fn f64_fmin(a: vec2u, b: vec2u) -> vec2u {
  return select(select(a, b, f64_flt(b, a) | f64_is_nan(a)), a | b, f64_is_zero(a | b));
}
fn f64_fmax(a: vec2u, b: vec2u) -> vec2u {
  return select(select(a, b, f64_flt(a, b) | f64_is_nan(a)), a & b, f64_is_zero(a | b));
}
// Rounds to a whole number: to the nearest, or away from zero, or else towards it.
fn f64_whole(a: vec2u, nearest: bool, away: bool) -> vec2u {
  let power = f64_exponent(a) - 1023;
  let unit = i64_shl(vec2u(1u, 0u), u32(clamp(52 - power, 0, 52)));
  let fraction = i64_sub(unit, vec2u(1u, 0u));
  let half = i64_lshr(select(unit, fraction, i64_is_zero(a & unit)), 1u);
  let whole = i64_add(a, select(select(vec2u(), fraction, away), half, nearest)) & ~fraction;
  let reaches_one = select(away & !f64_is_zero(a), i64_ult(vec2u(0u, 0x3fe00000u), f64_fabs(a)), nearest);
  return select(whole, f64_copysign(vec2u(0u, select(0u, 0x3ff00000u, reaches_one)), a), power < 0);
}
fn f64_floor(a: vec2u) -> vec2u {
  return f64_whole(a, false, i32(a.y) < 0);
}
fn f64_ceil(a: vec2u) -> vec2u {
  return f64_whole(a, false, i32(a.y) >= 0);
}
fn f64_ftrunc(a: vec2u) -> vec2u {
  return f64_whole(a, false, false);
}
fn f64_nearest(a: vec2u) -> vec2u {
  return f64_whole(a, true, false);
}
fn f64_from_u64(a: vec2u, sign_word: u32) -> vec2u {
  let halved = a.y >> 31u;
  return f64_round(sign_word, 1085 + i32(halved), f64_shift_sticky(a, halved));
}
fn f64_from_f32(a: f32) -> vec2u {
  let bits = bitcast<u32>(a);
  let field = bits & 0x7f800000u;
  let significand = (bits & 0x7fffffu) | min(field, 0x800000u);
  let shift = i32_clz(significand);
  let exponent = select(max(field >> 23u, 1u) + 903u - shift, 2046u, field == 0x7f800000u);
  let top = significand << shift;
  let high = select((top >> 11u) + (exponent << 20u), 0u, significand == 0u);
  return vec2u(top << 21u, high | (bits & 0x80000000u));
}
// The whole part of the magnitude, up to a limit. NaN gives zero.
fn f64_whole_magnitude(a: vec2u, limit: vec2u) -> vec2u {
  let power = f64_exponent(a) - 1023;
  let whole = i64_lshr(i64_shl(f64_significand(a), 11u), u32(63 - power));
  return select(select(whole, limit, (power > 63) | i64_ult(limit, whole)), vec2u(), (power < 0) | f64_is_nan(a));
}
fn f64_to_unsigned(a: vec2u, greatest: vec2u) -> vec2u {
  return select(f64_whole_magnitude(a, greatest), vec2u(), i32(a.y) < 0);
}
fn f64_to_signed(a: vec2u, greatest: vec2u) -> vec2u {
  return i64_with_sign(f64_whole_magnitude(a, i64_add(greatest, vec2u(a.y >> 31u, 0u))), a.y);
}
`;
