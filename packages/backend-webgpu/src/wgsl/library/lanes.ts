/** The lane that each kind of shuffle reads. A lane that would read outside its group keeps its own value. */
export const LANES = /* wgsl */ `
fn shuffle_index(lane: u32, operand: u32, width: u32) -> u32 {
  return (lane & ~(width - 1u)) | (operand & (width - 1u));
}
fn shuffle_up(lane: u32, operand: u32, width: u32) -> u32 {
  return select(lane, lane - operand, operand <= (lane & (width - 1u)));
}
fn shuffle_down(lane: u32, operand: u32, width: u32) -> u32 {
  return select(lane, lane + operand, operand <= (~lane & (width - 1u)));
}
fn shuffle_xor(lane: u32, operand: u32, width: u32) -> u32 {
  return select(lane, lane ^ operand, (lane ^ operand) <= (lane | (width - 1u)));
}
var<private> subgroup_lane: u32;
// Whether this lane is one of a row that fills a word with pieces of this many bits, and if so that word.
fn subgroup_fill_word(at: u32, shift: u32, bits: u32, size: u32) -> vec2u {
  let count = 32u / size;
  let first = subgroup_lane & ~(count - 1u);
  let fits = (subgroupShuffle(at, first) == at) & (shift == (subgroup_lane - first) * size);
  let row = (1u << count) - 1u;
  let fills = (i64_lshr(subgroupBallot(fits).xy, first).x & row) == row;
  var whole = bits | subgroupShuffleXor(bits, 1u);
  if (count == 4u) {
    whole |= subgroupShuffleXor(whole, 2u);
  }
  return vec2u(u32(fills), whole);
}
fn has_lane(lanes: vec2u, lane: u32) -> bool {
  return (i64_lshr(lanes, lane).x & 1u) != 0u;
}
`;
