import { fold } from "./fold.ts";
import type { Callee, Node, Operation, Scope, Signature, Value, Variable } from "./nodes.ts";
import { opcodeNamed, unsignedLeb, type WasmType } from "./opcodes.ts";

/** A number stands for a constant of the instruction's own type. */
export type Operand = Value | number | bigint;

interface Place {
  readonly nodes: Node[];
  /** What is known here, to be forgotten when the place closes. */
  readonly keys: string[];
}

const RESHAPES = /^v128\.(load|store)\d/;
const ONE_IS_IDENTITY = /\.(mul|div_u)$/;
const ZERO_IS_IDENTITY = /^i(32|64)\.(add|sub|or|xor|shl|shr_[su])$/;

/**
 * Builds one function. Pure instructions are shared and moved out of loops as they are added, and unused
 * ones are dropped when encoding, so callers can ask for what they need where they need it.
 */
export class WasmFunction {
  readonly params: readonly Value[];
  readonly body: Node[] = [];
  /** How many instructions with an effect have been added. */
  effects = 0;
  valueCount = 0;
  private place: Place = { nodes: this.body, keys: [] };
  /** For each open loop, the place just before it. */
  private readonly preheaders: Place[] = [];
  private readonly known = new Map<string, unknown>();
  private readonly encodings = new Map<string, { key: string; bytes: readonly number[] }>();
  /** Whether the code being added seldom runs. */
  isCold = false;

  constructor(readonly signature: Signature) {
    this.params = signature.params.map((type) => this.newValue(type));
  }

  integer(type: WasmType, value: number | bigint): Value {
    return { id: -1, type, depth: 0, constant: BigInt.asIntN(type === "i64" ? 64 : 32, BigInt(value)) };
  }

  /** A vector from its lanes of `bytes` each, repeated to fill it. */
  vector(bytes: number, lanes: readonly (number | bigint)[]): Value {
    return this.opWithLanes("v128.const", bytes, lanes);
  }

  /** An instruction whose immediate is a vector. The same few recur, so each is encoded once. */
  opWithLanes(name: string, bytes: number, lanes: readonly (number | bigint)[], ...args: Value[]): Value {
    const key = `${name} ${bytes} ${lanes}`;
    let encoded = this.encodings.get(key);
    if (encoded === undefined) {
      const byteAt = (_: unknown, index: number): number => {
        const lane = BigInt(lanes[Math.floor(index / bytes) % lanes.length]);
        return Number((lane >> BigInt(8 * (index % bytes))) & 0xffn);
      };
      encoded = {
        key: `#${this.encodings.size}`,
        bytes: opcodeNamed(name).bytes.concat(Array.from({ length: 16 }, byteAt)),
      };
      this.encodings.set(key, encoded);
    }
    return this.pure(encoded.key, encoded.bytes, args, "v128");
  }

  zero(type: WasmType): Value {
    if (type === "v128") return this.vector(8, [0]);
    if (type === "i32" || type === "i64") return this.integer(type, 0);
    return this.op(`${type}.convert_i32_s`, this.integer("i32", 0));
  }

  op(name: string, ...operands: Operand[]): Value {
    const type = name.startsWith("i64.") ? "i64" : "i32";
    const args = operands.map((operand) =>
      typeof operand === "object" ? operand : this.integer(type, operand),
    );
    const { bytes, result } = opcodeNamed(name);
    const [a, b] = [args[0].constant, args[1]?.constant];
    if (b === 0n && ZERO_IS_IDENTITY.test(name)) return args[0];
    if (a === 0n && name.endsWith(".add")) return args[1];
    if (b === 1n && ONE_IS_IDENTITY.test(name)) return args[0];
    const folded = fold(name, a, b);
    if (folded !== undefined) return this.integer(result as WasmType, BigInt(folded));
    return this.pure(name, bytes, args, result as WasmType);
  }

  /** An instruction that reads or replaces one lane. */
  opOnLane(name: string, lane: number, ...args: Value[]): Value {
    const { bytes, result } = opcodeNamed(name);
    return this.pure(name + lane, bytes.concat(lane), args, result as WasmType);
  }

  select(condition: Value, ifTrue: Value, ifFalse: Value): Value {
    if (condition.constant !== undefined) return condition.constant === 0n ? ifFalse : ifTrue;
    return this.pure("select", [0x1b], [ifTrue, ifFalse, condition], ifTrue.type);
  }

  /** A load, store or atomic. A lane instruction takes its vector in `args`, and the lane last. */
  access(name: string, address: Value, offset = 0, args: readonly Value[] = [], lane?: number): Value {
    // V8 keeps one register for each offset that such an instruction has, and then uses it for all others too.
    if (offset > 0 && RESHAPES.test(name)) {
      const [sum] = this.add(
        opcodeNamed("i32.add").bytes,
        [address, this.integer("i32", offset)],
        ["i32"],
        "read",
      );
      return this.access(name, sum, 0, args, lane);
    }
    const { bytes, result } = opcodeNamed(name);
    const atomic = name.includes("atomic");
    const alignment = atomic ? (result === "i64" ? 3 : 2) : 0;
    const immediates = [alignment, ...unsignedLeb(offset), ...(lane === undefined ? [] : [lane])];
    const effect = result === undefined || atomic ? "write" : "read";
    return this.add([...bytes, ...immediates], [address, ...args], result ? [result] : [], effect)[0];
  }

  /** An instruction that has an effect and no result. */
  perform(name: string, immediates: readonly number[], ...args: Value[]): void {
    this.add([...opcodeNamed(name).bytes, ...immediates], args, [], "write");
  }

  call(callee: Callee, ...operands: Operand[]): Value[] {
    const args = operands.map((operand, index) =>
      typeof operand === "object" ? operand : this.integer(callee.params[index], operand),
    );
    return this.add([0x10, ...unsignedLeb(callee.index)], args, callee.results, "write");
  }

  return(...results: Value[]): void {
    this.add([0x0f], results, [], "write");
  }

  unreachable(): void {
    this.add([0x00], [], [], "write");
  }

  variable(initial: Value): Variable {
    return { storage: this.add([], [initial], [initial.type], "read")[0] };
  }

  get({ storage }: Variable): Value {
    return this.add([], [storage], [storage.type], "read")[0];
  }

  set({ storage }: Variable, value: Value): void {
    const results = [storage];
    this.place.nodes.push({
      kind: "operation",
      bytes: [],
      args: [value],
      results,
      effect: "read",
      cold: this.isCold,
    });
  }

  update(variable: Variable, name: string, operand: Operand): Value {
    const value = this.op(name, this.get(variable), operand);
    this.set(variable, value);
    return value;
  }

  block(write: (end: Scope) => void): void {
    const scope = this.open("block", []);
    this.within(scope.body, () => write(scope));
  }

  loop(write: (start: Scope) => void): void {
    const scope = this.open("loop", []);
    this.preheaders.push({ nodes: scope.before, keys: this.place.keys });
    this.within(scope.body, () => write(scope));
    this.preheaders.pop();
  }

  if(condition: Value, write: (end: Scope) => void, otherwise?: () => void, rare = false): void {
    if (condition.constant !== undefined) {
      this.block((end) => (condition.constant === 0n ? otherwise?.() : write(end)));
      return;
    }
    const scope = this.open("if", [condition], rare);
    this.within(scope.body, () => write(scope));
    if (otherwise !== undefined) this.within(scope.otherwise, otherwise);
  }

  /** An `if` whose body is cold. The engine is told so, and keeps its registers for the other path. */
  rarely(condition: Value, write: (end: Scope) => void, otherwise?: () => void): void {
    this.if(condition, (end) => this.cold(() => write(end)), otherwise, true);
  }

  jump(target: Scope, condition?: Value, rare = false): void {
    if (condition?.constant === 0n) return;
    this.place.nodes.push({
      kind: "jump",
      target,
      args: condition ? [condition] : [],
      rare,
      cold: this.isCold,
    });
  }

  /** Code that seldom runs. Nothing is moved out of it, so that it costs the usual path nothing. */
  cold(write: () => void): void {
    const { isCold } = this;
    this.isCold = true;
    write();
    this.isCold = isCold;
  }

  /** Makes something once for as long as the code that it added is in scope. */
  once<Result>(key: string, make: () => Result): Result {
    if (!this.known.has(key)) {
      this.known.set(key, make());
      this.place.keys.push(key);
    }
    return this.known.get(key) as Result;
  }

  private pure(name: string, bytes: readonly number[], args: readonly Value[], type: WasmType): Value {
    let key = name;
    let depth = 0;
    for (const arg of args) {
      key += arg.constant === undefined ? ` %${arg.id}` : ` ${arg.type}:${arg.constant}`;
      depth = Math.max(depth, arg.depth);
    }
    const known = this.known.get(key);
    if (known !== undefined) return known as Value;
    const preheader = this.isCold ? undefined : this.preheaders[depth];
    const value = this.newValue(type, preheader ? depth : this.preheaders.length);
    const { nodes, keys } = preheader ?? this.place;
    nodes.push({ kind: "operation", bytes, args, results: [value], effect: "pure", cold: this.isCold });
    keys.push(key);
    this.known.set(key, value);
    return value;
  }

  private add(
    bytes: readonly number[],
    args: readonly Value[],
    types: readonly WasmType[],
    effect: Operation["effect"],
  ): Value[] {
    if (effect === "write") this.effects++;
    const results = types.map((type) => this.newValue(type));
    this.place.nodes.push({ kind: "operation", bytes, args, results, effect, cold: this.isCold });
    return [...results];
  }

  private newValue(type: WasmType, depth = this.preheaders.length): Value {
    return { id: this.valueCount++, type, depth };
  }

  private open(kind: Scope["kind"], args: readonly Value[], rare = false): Scope {
    const scope: Scope = { kind, args, before: [], body: [], otherwise: [], rare, cold: this.isCold };
    this.place.nodes.push(scope);
    return scope;
  }

  private within(nodes: Node[], write: () => void): void {
    const outer = this.place;
    this.place = { nodes, keys: [] };
    write();
    for (const key of this.place.keys) this.known.delete(key);
    this.place = outer;
  }
}
