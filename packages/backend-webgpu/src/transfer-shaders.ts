/** WebGPU copies and clears only whole words in one run. These shaders do the rest, a word per invocation. */

export const WORKGROUP_SIZE = 256;

const ENTRY = `@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = id.x + id.y * groups.x * ${WORKGROUP_SIZE};`;

/** The fields of `Job`, in order. */
export const JOB_FIELDS = [
  "words",
  "wordsPerRow",
  "width",
  "height",
  "toStart",
  "toRowPitch",
  "toSlicePitch",
  "fromStart",
  "fromRowPitch",
  "fromSlicePitch",
  "isFill",
  "pattern",
] as const;

/** Copies or fills rows of bytes. Two rows may share a word, so parts of words are written atomically. */
export const ROWS_SHADER = `
struct Job { ${JOB_FIELDS.map((field) => `${field}: u32`).join(", ")} }
@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> output: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read> input: array<u32>;

// The source's bytes from \`at\` on, in the low \`count\` bytes.
fn fetch(at: u32, count: u32) -> u32 {
  let shift = 8 * (at & 3);
  let low = input[at >> 2] >> shift;
  if ((at & 3) + count <= 4) { return low; }
  return low | (input[(at >> 2) + 1] << (32 - shift));
}

${ENTRY}
  if (index >= job.words) { return; }
  let row = index / job.wordsPerRow;
  let y = row % job.height;
  let z = row / job.height;
  let rowStart = job.toStart + y * job.toRowPitch + z * job.toSlicePitch;
  let word = (rowStart >> 2) + index % job.wordsPerRow;
  let first = max(4 * word, rowStart);
  let end = min(4 * word + 4, rowStart + job.width);
  if (first >= end) { return; }
  let count = end - first;
  let column = first - rowStart;
  var bytes = (job.pattern >> (8 * column)) | (job.pattern << (32 - 8 * (column & 3)));
  if (job.isFill == 0) {
    bytes = fetch(job.fromStart + y * job.fromRowPitch + z * job.fromSlicePitch + column, count);
  }
  if (count == 4) {
    atomicStore(&output[word], bytes);
    return;
  }
  let shift = 8 * (first & 3);
  let mask = ((1u << (8 * count)) - 1) << shift;
  atomicAnd(&output[word], ~mask);
  atomicOr(&output[word], (bytes << shift) & mask);
}`;

/** Writes the bytes in which two versions of some words differ. `input` has their place, and then both. */
export const MERGE_SHADER = `
@group(0) @binding(0) var<storage, read_write> output: array<u32>;
@group(0) @binding(1) var<storage, read> input: array<u32>;

${ENTRY}
  let words = arrayLength(&input) / 2;
  if (index >= words) { return; }
  let after = input[1 + words + index];
  let changed = input[1 + index] ^ after;
  var mask = 0u;
  for (var lane = 0xffu; lane != 0; lane <<= 8) {
    if ((changed & lane) != 0) { mask |= lane; }
  }
  let word = input[0] + index;
  output[word] = (output[word] & ~mask) | (after & mask);
}`;
