import { describe, expect, test } from "vitest";
import { fixture, SILENT_SUCCESS, scenariosOf } from "./support.ts";

const run = scenariosOf("mistakes.hip");
const lines = fixture("mistakes.hip").text.split("\n");
const at = (mark) => `mistakes.hip:${lines.findIndex((line) => line.endsWith(`// ${mark}`)) + 1}`;

async function expectReport(scenario, exitCode, ...parts) {
  const result = await run(scenario);
  for (const part of parts) expect(result.report).toMatch(part);
  expect(result.exitCode).toBe(exitCode);
}

describe("errors that the program does not look at", () => {
  test.each([
    ["uncheckedLaunch", 1, /error: .*never checked.*4096.*hipErrorInvalidConfiguration/, "store"],
    ["faultWithNoWait", 1, at("store"), "never checked"],
    ["faultInUnreadResult", 1, at("store"), "never checked"],
    ["uncheckedUnsupported", 1, /error: .*hipIpcGetMemHandle/, "hipErrorNotSupported"],
    ["uncheckedCopy", 0, /warning: .*hipMemcpy/, "8 bytes"],
  ])("%s", expectReport);

  test("an error that it does look at is its own affair", async () => {
    expect(await run("checkedLaunch")).toEqual(SILENT_SUCCESS);
    const { exitCode, report } = await run("checkedFault");
    expect(exitCode).toBe(0);
    expect(report).toContain(at("store"));
    expect(report).not.toContain("never checked");
  });
});

describe("crashes name the function", () => {
  test.each([
    ["nullPointer", 139, "in fill", "null"],
    ["devicePointer", 139, "in fill", "device memory"],
    ["wildPointer", 139, /in (fill|wildPointer)/, "out of bounds"],
    ["division", 136, "in divide", "division by zero"],
    ["recursion", 139, "in recurse", "stack overflow"],
    ["largeArray", 139, "in largeArray", "stack overflow"],
    ["aborts", 134, "in aborts", "abort"],
    ["asserts", 134, "in asserts", "abort"],
    ["throwsStandard", 134, "std::invalid_argument: no such size", "in throwsStandard"],
    ["throwsOwn", 134, "app::Failure: it broke", "in throwsOwn"],
    ["throwsText", 134, "const char*: plain text", "in throwsText"],
    ["startsThread", 1, "host threads are not supported", "in startsThread"],
  ])("%s", expectReport);

  test("what was printed before is kept", async () => {
    expect((await run("aborts")).stdout).toBe("so far");
    expect((await run("asserts")).stderr).toContain("two == 3");
  });
});

describe("long has 32 bits", () => {
  test.each([
    ["hostProduct", 134, at("hostProduct"), "multiplication overflows"],
    ["hostShift", 134, at("hostShift"), "left shift overflows"],
    ["hostRightShift", 134, at("hostRightShift"), "right shift"],
    ["hostSum", 134, at("hostSum"), "addition overflows"],
    ["deviceProduct", 1, at("multiply"), "multiplication overflows"],
    ["deviceShift", 1, at("shift"), "left shift overflows"],
  ])("%s", expectReport);

  test("arithmetic that gives the same at 64 bits passes", async () => {
    expect(await run("soundArithmetic")).toEqual(SILENT_SUCCESS);
  });

  test("formats that fit on 64-bit Linux print the right values", async () => {
    expect((await run("wideFormats")).stdout).toBe("2199023255552 -2 2 8589934592 end\n".repeat(2));
  });
});
