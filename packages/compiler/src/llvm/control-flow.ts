/** Reads a function's blocks. Phis become block parameters, and their incoming values edge arguments. */
import type { Edge, ValueId } from "@hipts/kernel-ir";
import { MalformedIrError, Untranslatable } from "./errors.ts";
import type { FunctionContext } from "./function-context.ts";
import { ACCESS_READERS } from "./instructions/accesses.ts";
import { AGGREGATE_READERS } from "./instructions/aggregates.ts";
import { ARITHMETIC_READERS } from "./instructions/arithmetic.ts";
import { CALL_READERS } from "./instructions/calls.ts";
import type { InstructionReader } from "./instructions/reader.ts";
import { compare, filledParts } from "./lower/integers.ts";
import { assemble, partsOf } from "./lower/values.ts";
import type { Operand } from "./text/operands.ts";
import { NAME, Scanner } from "./text/scanner.ts";
import { TYPE_WORD } from "./text/types.ts";

const READERS = new Map<string, InstructionReader>(
  [ARITHMETIC_READERS, AGGREGATE_READERS, ACCESS_READERS, CALL_READERS].flatMap(Object.entries),
);

const PHI = new RegExp(`^%${NAME} = phi `);

interface ReachedBlock {
  readonly label: string;
  readonly index: number;
  /** For each phi, its value by the label of the predecessor. */
  readonly phis: readonly ReadonlyMap<string, Operand>[];
  readonly instructions: readonly string[];
}

class BlockReader {
  /** In the order of discovery, which puts every block after those that dominate it. */
  private readonly reached = new Map<string, ReachedBlock>();
  private label = "";

  constructor(
    private readonly context: FunctionContext,
    private readonly blocks: ReadonlyMap<string, string[]>,
  ) {}

  readAll(): void {
    const { builder, module } = this.context;
    const start = builder.at;
    const [[label, instructions]] = this.blocks;
    this.reached.set(label, { label, index: 0, phis: [], instructions });
    for (const block of this.reached.values()) {
      this.label = block.label;
      this.context.inEntryBlock = block.index === 0;
      builder.enter(block.index);
      // Code that the optimiser moved has no location, and takes that of its neighbours.
      const places = block.instructions.map((line) => module.metadata.attachedTo(line));
      builder.at = module.locations.of(places.find((place) => place !== undefined)) || start;
      for (let index = 0; !builder.ended; index++) {
        if (index === places.length)
          throw new MalformedIrError(`the block %${block.label} has no terminator`);
        if (places[index]) builder.at = module.locations.of(places[index]);
        this.readInstruction(new Scanner(block.instructions[index]));
      }
    }
  }

  private readInstruction(scanner: Scanner): void {
    const { context } = this;
    const result = scanner.peek() === "%" ? readResult(scanner) : "";
    const opcode = scanner.word();
    const reader = READERS.get(opcode);
    if (!reader) {
      this.readTerminator(opcode, scanner);
      return;
    }
    const value = reader(context, { scanner, flags: scanner.modifiers(TYPE_WORD), result });
    if (value && result !== "") context.values.set(result, value);
  }

  private readTerminator(opcode: string, scanner: Scanner): void {
    const { context } = this;
    const { builder } = context;
    switch (opcode) {
      case "br":
        if (scanner.peek() === "l") builder.end({ op: "jump", edges: [this.readEdge(scanner)] });
        else {
          const [condition] = partsOf(context.typed(scanner));
          builder.end({
            op: "fork",
            args: [condition],
            edges: [this.readEdge(scanner), this.readEdge(scanner)],
          });
        }
        break;
      case "switch":
        this.readSwitch(scanner);
        break;
      case "ret":
        builder.end({ op: "return", args: scanner.accept("void") ? [] : partsOf(context.typed(scanner)) });
        break;
      case "unreachable":
        builder.trap("unreachable");
        break;
      default:
        throw new Untranslatable(`this construct (LLVM's ${opcode}) is not supported in device code`);
    }
  }

  private readSwitch(scanner: Scanner): void {
    const { builder, module } = this.context;
    const [value] = this.context.typed(scanner).scalars;
    const otherwise = this.readEdge(scanner);
    const cases: bigint[] = [];
    const edges: Edge[] = [];
    scanner.expect("[");
    while (!scanner.accept("]")) {
      const match = module.operands.typed(scanner);
      cases.push(match.kind === "literal" ? match.bits : scanner.fail("a constant case"));
      edges.push(this.readEdge(scanner));
    }
    edges.push(otherwise);
    if (value.parts.length === 1) {
      builder.end({ op: "switch", args: [filledParts(builder, value, false)[0]], cases, edges });
      return;
    }
    const position = cases.reduce(
      (found, match, index) => builder.select(compare(builder, "eq", value, match), BigInt(index), found),
      builder.constant("i32", -1n),
    );
    builder.end({ op: "switch", args: [position], cases: cases.map((_, index) => BigInt(index)), edges });
  }

  private readEdge(scanner: Scanner): Edge {
    scanner.accept(",");
    scanner.expect("label");
    const label = scanner.name("%");
    const { index, phis } = this.reached.get(label) ?? this.reach(label);
    if (index === 0) throw new MalformedIrError("a branch leads to the entry block");
    const args = phis.flatMap((incoming) => {
      const operand = incoming.get(this.label);
      if (!operand) throw new MalformedIrError(`a phi in %${label} has no value for %${this.label}`);
      return partsOf(this.context.valueOf(operand));
    });
    return { target: index, args };
  }

  private reach(label: string): ReachedBlock {
    const { builder, module, values } = this.context;
    const lines = this.blocks.get(label);
    if (!lines) throw new MalformedIrError(`the block %${label} is not defined`);
    const phis: Map<string, Operand>[] = [];
    const params: ValueId[] = [];
    while (PHI.test(lines[phis.length] ?? "")) {
      const scanner = new Scanner(lines[phis.length]);
      const name = readResult(scanner);
      scanner.modifiers(TYPE_WORD);
      const type = module.types.read(scanner);
      const incoming = new Map<string, Operand>();
      while (scanner.accept("[")) {
        const operand = module.operands.read(scanner, type);
        scanner.expect(",");
        incoming.set(scanner.name("%"), operand);
        scanner.expect("]");
        scanner.accept(",");
      }
      const value = assemble(type, (part) => builder.newValue(part));
      values.set(name, value);
      params.push(...partsOf(value));
      phis.push(incoming);
    }
    const block = { label, index: builder.addBlock(params), phis, instructions: lines.slice(phis.length) };
    this.reached.set(label, block);
    return block;
  }
}

function readResult(scanner: Scanner): string {
  const name = scanner.name("%");
  scanner.expect("=");
  return name;
}

export function readBlocks(context: FunctionContext, blocks: ReadonlyMap<string, string[]>): void {
  new BlockReader(context, blocks).readAll();
}
