import { toBytes } from "../clang/files.ts";

/** Defines a global that holds `text` for C. */
export function stringConstant(name: string, text: string): string {
  const bytes = [...toBytes(text), 0];
  const escaped = bytes.map((byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("");
  return `${name} = private unnamed_addr constant [${bytes.length} x i8] c"${escaped}"\n`;
}

/** Defines a function that runs `failure` when `test` has set `%bad`. Its code takes the line of each call. */
export function checkFunction(name: string, parameters: string, test: string, failure: string): string {
  return `define internal void ${name}(${parameters}) alwaysinline nounwind {
  ${test}
  br i1 %bad, label %fail, label %pass
fail:
  call void ${failure} cold noreturn nounwind
  unreachable
pass:
  ret void
}
`;
}
