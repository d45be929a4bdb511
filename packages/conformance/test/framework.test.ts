import { simulator } from "@hipts/backend-sim";
import { HipError } from "@hipts/core";
import { describe, expect, test } from "vitest";
import { Assertions } from "../src/assertions.ts";
import { matches } from "../src/case.ts";
import { ALL_CASES, comparisonTable, defineCases, junitReport, Runner, selectCases } from "../src/index.ts";

async function run(define, knownGaps = [], backend = simulator) {
  const runner = new Runner({ backend, knownGaps });
  const results = [];
  for (const testCase of defineCases("sample", {}, define)) results.push(await runner.run(testCase));
  await runner.close();
  return results;
}

function refuse() {
  throw new HipError("hipErrorInvalidValue");
}

describe("ids", () => {
  test("name each combination of parameters", () => {
    const cases = defineCases("a", {}, (add) => add("b", { params: { x: [1, 2], y: ["p"] } }, () => {}));
    expect(cases.map(({ id }) => id)).toEqual(["a/b?x=1&y=p", "a/b?x=2&y=p"]);
  });

  test("are matched at whole parts", () => {
    const queries = ["a", "a/", "a/b", "a/b?x=10", "a/b?x=10&y=2", "a/b?x=1", "b", ""];
    expect(queries.filter((query) => matches("a/b?x=10&y=2", query))).toEqual(queries.slice(0, 5));
  });

  test("are unique", () => {
    expect(
      ALL_CASES.filter(({ id }, index) => ALL_CASES.findIndex((other) => other.id === id) < index),
    ).toEqual([]);
  });

  test("that match nothing are an error", () => {
    expect(() => selectCases(["fill", "nonsense"])).toThrow(/No case matches "nonsense".*fill/);
  });
});

test.each([
  [(t) => t.equal(Int32Array.of(1, 2), [1, 3]), "at [1], got 2, expected 3"],
  [(t) => t.equal([1], [1, 2]), "(1 for 2)"],
  [(t) => t.equal({ a: 1, b: 2 }, { a: 1 }), "at .b, got 2, expected undefined"],
  [(t) => t.equal(-0, 0, "zero"), "zero: got -0, expected 0"],
  [(t) => t.like({ a: { b: 1 }, c: 2 }, { a: { b: 2 } }), "at .a.b"],
  [(t) => t.every([5, 6, 7], 5), "at [1], got 6"],
  [(t) => t.every([], 5), "no elements"],
  [(t) => t.between(Number.NaN, 0, 1), "got NaN"],
  [(t) => t.throws("hipErrorNotReady", () => {}), "got success"],
  [(t) => t.throws("hipErrorNotReady", refuse), "got hipErrorInvalidValue"],
  [(t) => t.throws("hipErrorInvalidValue", async () => refuse()), "got a promise"],
  [(t) => t.rejects("hipErrorNotReady", async () => {}), "got success"],
])("a wrong value is reported once: %#", async (assert, message) => {
  const assertions = new Assertions();
  await assert(assertions);
  expect(assertions.problems).toEqual([expect.stringContaining(message)]);
});

describe("the runner", () => {
  test("fails a case that hangs or asserts nothing, and goes on", async () => {
    const results = await run((add) => {
      add("hangs", { seconds: 0.05 }, (t) => {
        t.hold(0);
        return t.hip.hipDeviceSynchronize();
      });
      add("empty", () => {});
      add("skipped", { needs: ["twoDevices"] }, refuse);
      add("sound", async (t) => t.equal(await t.gpu.upload(Int32Array.of(1)).read(), [1]));
    });
    expect(results.map(({ outcome, message }) => [outcome, message])).toEqual([
      ["fail", "timed out after 0.05 s"],
      ["fail", "the case asserted nothing"],
      ["skip", "needs twoDevices"],
      ["pass", undefined],
    ]);
  });

  test("keeps its results when the backend will not open again", async () => {
    let openings = 0;
    const backend = {
      ...simulator,
      open: (options) => (openings++ === 0 ? simulator.open(options) : refuse()),
    };
    const define = (add) =>
      add("own-gpu", { isolated: true, params: { turn: [1, 2] } }, (t) => t.equal(1, 1));
    expect((await run(define, [], backend)).map(({ outcome }) => outcome)).toEqual(["pass", "fail"]);
    await expect(run(define, [], backend)).rejects.toThrow(HipError);
  });

  test("records calls, and cleans up after them", async () => {
    let pointer = 0;
    const [first, second] = await run((add) => {
      add("leaves", (t) => {
        pointer = t.hip.hipMalloc(8);
        t.throws("hipErrorOutOfMemory", () => t.hip.hipMalloc(2 ** 50));
      });
      add("finds", (t) =>
        t.equal([t.hip.hipGetLastError(), t.hip.hipPointerGetAttributes(pointer).type], [0, 0]),
      );
    });
    expect(first.calls).toEqual({ hipMalloc: ["hipSuccess", "hipErrorOutOfMemory"] });
    expect(second.outcome).toBe("pass");
  });

  test("accepts a known gap only if it fails as stated", async () => {
    const gap = { backend: "sim", cases: "sample/listed", fails: "hipErrorInvalidValue", why: "a reason" };
    const results = await run(
      (add) => {
        add("listed/as-stated", refuse);
        add("listed/otherwise", (t) => t.equal(1, 2));
        add("listed/passes", (t) => t.equal(1, 1));
        add("elsewhere", refuse);
      },
      [
        gap,
        { ...gap, backend: "other", cases: "sample" },
        { ...gap, device: "another card", cases: "sample" },
      ],
    );
    expect(results.map(({ outcome }) => outcome)).toEqual(["gap", "fail", "fail", "fail"]);
    expect(results[2].message).toMatch(/passed, but is listed as a known gap/);
  });
});

describe("reports", () => {
  const result = (id, outcome, message) => ({ id, outcome, message, milliseconds: 1500, calls: {} });
  const runs = [
    { label: "one", results: [result("a/x?p=1&q=2", "fail", 'got <"\u0000">\nmore'), result("b/y", "pass")] },
    { label: "two", results: [result("a/x?p=1&q=2", "gap", "why"), result("b/y", "skip", "needs it")] },
  ];

  test("put runs side by side", () => {
    expect(comparisonTable(runs).split("\n")).toEqual([
      "topic   one             two",
      "a       0/1, 1 FAILED   0/1, 1 known",
      "b       1/1             0/0, 1 skipped",
      "total   1/2, 1 FAILED   0/1, 1 known, 1 skipped",
    ]);
  });

  test("keep a message as text in JUnit", () => {
    const report = junitReport(runs);
    expect(report).toContain(
      'name="a/x?p=1&#38;q=2" time="1.500"><failure message="got &#60;&#34;\ufffd&#34;&#62;&#10;more"/>',
    );
    expect(report).toContain('<testsuite name="two" tests="2" failures="0" skipped="2">');
  });
});
