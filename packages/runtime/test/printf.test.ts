import { expect, test } from "vitest";
import { formatPrintf } from "../src/printf.ts";

const encoder = new TextEncoder();

/** A bigint is 64 bits, a number a double, an array holds an int, and a string is passed by pointer. */
function sprintf(format, args, pointerBytes = 8) {
  const values = new DataView(new ArrayBuffer(256));
  const strings = [undefined];
  let offset = 0;
  for (const arg of args) {
    const size = Array.isArray(arg) ? 4 : typeof arg === "string" ? pointerBytes : 8;
    offset = Math.ceil(offset / size) * size;
    if (Array.isArray(arg)) values.setInt32(offset, arg[0], true);
    else if (typeof arg === "string") values.setUint32(offset, strings.push(encoder.encode(arg)) - 1, true);
    else if (typeof arg === "bigint") values.setBigInt64(offset, arg, true);
    else values.setFloat64(offset, arg, true);
    offset += size;
  }
  const readString = (pointer) => strings[pointer];
  return new TextDecoder().decode(formatPrintf(encoder.encode(format), { values, pointerBytes, readString }));
}

// The expected text is what glibc prints.
test.each([
  ["%d %i %u", [[-5], [7], [-1]], "-5 7 4294967295"],
  ["[%5d][%-5d][%05d][%+d][% d]", [[42], [42], [-42], [42], [42]], "[   42][42   ][-0042][+42][ 42]"],
  ["[%.3d][%.0d][%08.3d]", [[7], [0], [7]], "[007][][     007]"],
  ["%x %#X %#o %#x", [[255], [255], [8], [0]], "ff 0XFF 010 0"],
  ["%hhd %hu", [[255], [-1]], "-1 65535"],
  [
    "%d %lld %zu %lx",
    [[1], -(2n ** 63n), -1n, 2n ** 40n],
    "1 -9223372036854775808 18446744073709551615 10000000000",
  ],
  ["[%*d][%*d][%.*f]", [[4], [1], [-4], [1], [2], 1.005], "[   1][1   ][1.00]"],
  ["%c%c %5s|%-5s|%.2s|%s", [[104], [105], "ab", "é", "abc", 0n], "hi    ab|é   |ab|(null)"],
  ["%p %p 100%% %y", [4096n, 0n], "0x1000 (nil) 100% %y"],
  ["%f %.0f %.0f %.1f %#.0f", [1.5, 0.5, 2.5, 0.25, 3], "1.500000 0 2 0.2 3."],
  ["%.0f %.20f", [1e23, 0.1], "99999999999999991611392 0.10000000000000000555"],
  ["%e %.2E %e %.0e", [12345.678, 0.0009999, 0, 5e-324], "1.234568e+04 1.00E-03 0.000000e+00 5e-324"],
  ["%g %g %g %g %g %#g", [100000, 999999.5, 0.0001, 0.00001, 0, 1], "100000 1e+06 0.0001 1e-05 0 1.00000"],
  ["%.17g %.3g %G", [1e23, 100, 1e-10], "9.9999999999999992e+22 100 1E-10"],
  ["%f %5F %05f %f %08.2f", [NaN, -Infinity, Infinity, -0, -1.5], "nan  -INF   inf -0.000000 -0001.50"],
  ["%a %A %.1a %a", [1, 0.1, 1.03125, 0], "0x1p+0 0X1.999999999999AP-4 0x1.0p+0 0x0p+0"],
])("formats %s", (format, args, expected) => {
  expect(sprintf(format, args)).toBe(expected);
});

test("long, size_t and pointers have 32 bits in a whole program", () => {
  expect(sprintf("%ld %zu %s %lld", [[-2], [-1], "x", 5n], 4)).toBe("-2 4294967295 x 5");
});
