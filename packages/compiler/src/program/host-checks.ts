/**
 * WebAssembly has no protected pages, so host code would get away with what crashes a native program: a null
 * pointer, a device pointer, an overfull stack. These checks go into the user's functions before inlining, so
 * each can name its function.
 */
import { nameFromSymbol } from "../llvm/debug/names.ts";
import { PROGRAM_LAYOUT } from "./layout.ts";
import { checkFunction, stringConstant } from "./llvm-text.ts";

const { accessMap, granuleShift, stackLimit, stackTop } = PROGRAM_LAYOUT;

const FUNCTION = /^(define [^@\n]*@("[^"\n]*"|[\w.$]+)\(.*\n)([\s\S]*?\n)\}$/gm;
const LIBRARY_SYMBOL = /^(_ZZ?N?[KVRO]*S[tabsiod]|__hip|__cxx|_GLOBAL_)/;

/** What `<<<>>>` calls. It drops the result of its launch, so the runner need not wait for one. */
const KERNEL_STUB = /__device_stub__/;

const ALLOCA = /^ {2}(%\S+) = alloca (?:\[\d{3,} x |.*\[\d{3,} x |[^,]+, i32 %|(?=(.)))/;
const ELEMENT = /^ {2}(%\S+) = getelementptr .*?, ptr (%[\w.]+|@|null)/;
const ACCESS = /^ {2}(?:%\S+ = load|store) .*, ptr (%[\w.]+|null)(?: \w+)?, align/;
const BULK_ACCESS = /^ {2}call void @llvm\.mem(?:cpy|move|set)\..*, i32 [1-9]\d*, i1/;
const DIVISION = /^ {2}%\S+ = [su](?:div|rem) (?:exact )?(i\d+) [^,]+, (%[\w.]+|0)$/;
const POLL = /^ {2}%\S+ = (?:load (?:atomic|volatile)|cmpxchg|atomicrmw) /;
const TRAP = /^ {2}call void @(?:llvm\.(?:debug)?trap|abort)\(\)/;

const SUPPORT = [
  "declare void @__hipts_bad_access(ptr, ptr)\n",
  "declare void @__hipts_crash(ptr, ptr)\n",
  "declare void @__hipts_poll()\n",
  "declare i32 @__hipts_launch(ptr, ptr byval({ i32, i32, i32 }), ptr byval({ i32, i32, i32 }), ptr, i32, ptr)\n",
  stringConstant("@__hipts.stack", "stack overflow"),
  stringConstant("@__hipts.division", "integer division by zero"),
  stringConstant("@__hipts.abort", "abort"),
  // The entry of a live pointer never changes, so the optimiser may take the check out of a loop.
  checkFunction(
    "@__hipts_check_access",
    "ptr %pointer, ptr %function",
    `%address = ptrtoint ptr %pointer to i32
  %granule = lshr i32 %address, ${granuleShift}
  %entry = getelementptr i8, ptr inttoptr (i32 ${accessMap} to ptr), i32 %granule
  %forbidden = load i8, ptr %entry, !invariant.load !{}
  %bad = icmp ne i8 %forbidden, 0`,
    "@__hipts_bad_access(ptr %pointer, ptr %function)",
  ),
  checkFunction(
    "@__hipts_check_stack",
    "ptr %array, ptr %function",
    `%address = ptrtoint ptr %array to i32
  %height = sub i32 %address, ${stackLimit}
  %bad = icmp uge i32 %height, ${stackTop - stackLimit}`,
    "@__hipts_crash(ptr @__hipts.stack, ptr %function)",
  ),
  checkFunction(
    "@__hipts_check_divisor",
    "i1 %isZero, ptr %function",
    "%bad = or i1 %isZero, false",
    "@__hipts_crash(ptr @__hipts.division, ptr %function)",
  ),
].join("");

function checkUserCode(lines: readonly string[], name: string): string[] {
  /** The pointer that each one was derived from, or "" if that is a variable's address. */
  const origins = new Map<string, string>();
  const originOf = (pointer: string): string => (pointer === "@" ? "" : (origins.get(pointer) ?? pointer));
  const checkAccess = (pointer: string): string[] =>
    originOf(pointer) ? [`  call void @__hipts_check_access(ptr ${originOf(pointer)}, ptr ${name})`] : [];
  let largeArrays: string[] = [];

  const checksBefore = (line: string, index: number): string[] => {
    const [, element, base] = ELEMENT.exec(line) ?? [];
    if (element) origins.set(element, originOf(base));
    const [, accessed] = ACCESS.exec(line) ?? [];
    if (accessed) return checkAccess(accessed);
    if (BULK_ACCESS.test(line)) return (line.match(/%[\w.]+|\bnull\b/g) ?? []).flatMap(checkAccess);
    if (TRAP.test(line)) return [`  call void @__hipts_crash(ptr @__hipts.abort, ptr ${name})`];
    const [, type, divisor] = DIVISION.exec(line) ?? [];
    if (!divisor) return [];
    return [
      `  %hipts.zero${index} = icmp eq ${type} ${divisor}, 0`,
      `  call void @__hipts_check_divisor(i1 %hipts.zero${index}, ptr ${name})`,
    ];
  };

  return lines.flatMap((line, index) => {
    const [, variable, isSmall] = ALLOCA.exec(line) ?? [];
    if (variable) {
      origins.set(variable, "");
      if (!isSmall) largeArrays.push(variable);
      return line;
    }
    // These wait for the last `alloca`, because one that follows a branch is no longer part of the frame.
    const stackChecks = largeArrays.map(
      (array) => `  call void @__hipts_check_stack(ptr ${array}, ptr ${name})`,
    );
    largeArrays = [];
    return [...stackChecks, ...checksBefore(line, index), line];
  });
}

/** Host callbacks run on the program's own thread, so a loop that waits for one must give it a turn. */
function withPoll(line: string): string[] {
  return POLL.test(line) ? ["  call void @__hipts_poll()", line] : [line];
}

/** Takes Clang's unoptimised output. */
export function withHostChecks(llvm: string): string {
  const names: string[] = [];
  const checked = llvm.replace(FUNCTION, (_function, heading: string, symbol: string, body: string) => {
    if (KERNEL_STUB.test(symbol))
      return `${heading}${body.replace("@hipLaunchKernel(", "@__hipts_launch(")}}`;
    const lines = body.split("\n").flatMap(withPoll);
    if (LIBRARY_SYMBOL.test(symbol)) return `${heading}${lines.join("\n")}}`;
    const name = `@__hipts.function${names.length}`;
    names.push(stringConstant(name, nameFromSymbol(symbol)));
    return `${heading}${checkUserCode(lines, name).join("\n")}}`;
  });
  return `${checked}\n${SUPPORT}${names.join("")}`;
}
