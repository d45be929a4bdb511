/** The kernel IR as text, for people and for snapshots. Nothing reads it back. */
import type { Access, ValueId, ValueType } from "./instructions.ts";
import type { Global, IrFunction, KernelModule, Statement, Variable } from "./module.ts";
import { forEachStatement } from "./statements.ts";

export function printModule(module: KernelModule): string {
  const declarations = [
    ...module.globals.map(printGlobal),
    ...module.kernels.map((kernel) => `kernel ${kernel.signature.name} = function ${kernel.function}`),
  ];
  const functions = module.functions.map((fn, index) => `function ${index} ${printFunction(fn, module)}`);
  return `${[declarations.join("\n"), ...functions].join("\n\n")}\n`;
}

/** Given the module, effects show their source lines. */
export function printFunction(fn: IrFunction, module?: Pick<KernelModule, "locations">): string {
  const returns = fn.returns.length > 0 ? ` -> ${fn.returns.join(", ")}` : "";
  const lines = [`${fn.name}(${printDefinitions(fn.params, fn.types)})${returns}`];
  for (const [index, local] of fn.locals.entries()) lines.push(`  local ${index} ${printVariable(local)}`);
  forEachStatement(fn.body, (statement, depth) => {
    const showsLine = "access" in statement || statement.op === "trap" || statement.op === "barrier";
    const line = showsLine && module?.locations[statement.at]?.line;
    lines.push(
      `${"  ".repeat(depth + 1)}${printStatement(statement, fn.types)}${line ? `  ; line ${line}` : ""}`,
    );
  });
  return lines.join("\n");
}

/** One line, without the statement's body. */
export function printStatement(statement: Statement, types: readonly ValueType[]): string {
  const results = printDefinitions(statement.results, types);
  const args = statement.args.map((value) => `%${value}`).join(", ");
  const words = [results && `${results} =`, statement.op, printAttributes(statement, types), args];
  return words.filter((word) => word !== "").join(" ") + ("body" in statement ? ":" : "");
}

function printAttributes(statement: Statement, types: readonly ValueType[]): string {
  if (statement.op === "const") return printConstant(statement.bits, types[statement.results[0]]);
  if (statement.op === "argument") return `[offset ${statement.offset}, ${statement.bytes} bytes]`;
  if (statement.op === "atomic") return `${statement.operation} ${printAccess(statement.access)}`;
  if ("access" in statement) return printAccess(statement.access);
  if ("label" in statement) return `L${statement.label}`;
  if ("axis" in statement) return "xyz"[statement.axis];
  if ("index" in statement) return `${statement.index}`;
  if ("callee" in statement) return `${statement.callee}`;
  if ("scope" in statement) return statement.scope;
  if ("mode" in statement) return statement.mode;
  if ("reason" in statement) return statement.reason;
  return "";
}

function printConstant(bits: bigint, type: ValueType): string {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, bits, true);
  switch (type) {
    case "i32":
      return `${view.getInt32(0, true)}`;
    case "i64":
      return `${view.getBigInt64(0, true)}`;
    case "f32":
      return `${view.getFloat32(0, true)}`;
    case "f64":
      return `${view.getFloat64(0, true)}`;
    default:
      return `${bits}`;
  }
}

function printAccess({ bytes, align, volatile, atomic }: Access): string {
  const parts = [`${bytes} bytes`];
  if (align !== bytes) parts.push(`align ${align}`);
  if (volatile) parts.push("volatile");
  if (atomic) parts.push(atomic.order, atomic.scope);
  return `[${parts.join(", ")}]`;
}

function printDefinitions(values: readonly ValueId[], types: readonly ValueType[]): string {
  return values.map((value) => `%${value}:${types[value]}`).join(", ");
}

function printGlobal(global: Global, index: number): string {
  return `global ${index} ${global.space} ${printVariable(global)}`;
}

function printVariable({ name, size, align }: Variable): string {
  return `${name} [${size} bytes, align ${align}]`;
}
