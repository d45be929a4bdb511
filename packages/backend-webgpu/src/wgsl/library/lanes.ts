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
fn has_lane(lanes: vec2u, lane: u32) -> bool {
  return (i64_lshr(lanes, lane).x & 1u) != 0u;
}
`;
