import { REPORT } from "../../kernel-abi.ts";

/**
 * Faults and prints. A fault is no jump, which would keep loads from overlapping and barriers from being
 * uniform. The thread goes on with made-up values, but writes no buffer and leaves its loops.
 * Each check notes itself until one has failed, so the last one noted is the fault.
 */
export const REPORTING = /* wgsl */ `
var<private> clean: bool = true;
var<private> fault_site: u32;
var<private> fault_address: vec2u;
var<private> fault_origin: vec2u;
var<private> fault_thread: u32;
var<private> block: vec3u;
var<private> thread: u32;
fn check(passes: bool, site: u32, index: u32) {
  fault_site = select(fault_site, site, clean);
  fault_address.x = select(fault_address.x, index, clean);
  clean &= passes;
}
fn check_wide(passes: bool, site: u32, index: vec2u) {
  fault_address.y = select(fault_address.y, index.y, clean);
  check(passes, site, index.x);
}
fn report_fault() {
  if (clean) {
    return;
  }
  loop {
    let claim = atomicCompareExchangeWeak(&report[${REPORT.site}], 0u, fault_site);
    if (claim.old_value != 0u) {
      return;
    }
    if (claim.exchanged) {
      break;
    }
  }
  atomicStore(&report[${REPORT.tag}], launch.tag);
  atomicStore(&report[${REPORT.block}], block.x);
  atomicStore(&report[${REPORT.block + 1}], block.y);
  atomicStore(&report[${REPORT.block + 2}], block.z);
  atomicStore(&report[${REPORT.thread}], fault_thread);
  atomicStore(&report[${REPORT.address}], fault_address.x);
  atomicStore(&report[${REPORT.address + 1}], fault_address.y);
  atomicStore(&report[${REPORT.origin}], fault_origin.x);
  atomicStore(&report[${REPORT.origin + 1}], fault_origin.y);
}
// WGSL has no fence. Waiting for the old values that earlier writes bring back has the same effect.
var<private> written: u32;
fn await_writes() {
  if ((written & launch.zero) != 0u) {
    atomicStore(&report[${REPORT.site}], 0u);
  }
}
var<private> print_position: u32;
fn print_open(words: u32) {
  let end = arrayLength(&report);
  print_position = end;
  if (clean && atomicLoad(&report[${REPORT.printedWords}]) < end) {
    print_position = ${REPORT.prints}u + atomicAdd(&report[${REPORT.printedWords}], words);
  }
  print_word(words);
  print_word(launch.tag);
  print_word(block.x + launch.gridX * (block.y + launch.gridY * block.z));
}
fn print_word(value: u32) {
  if (print_position < arrayLength(&report)) {
    atomicStore(&report[print_position], value);
    print_position++;
  }
}
`;
