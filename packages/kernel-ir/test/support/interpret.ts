/** Runs one thread of a flow module or of a structured one, so that tests can compare the two. */

import type { Body, FlowFunction, FlowModule, IrFunction, KernelModule } from "../../src/index.ts";
import { evaluate } from "../../src/passes/evaluate.ts";
import { OUTPUT_BYTES } from "./build.ts";

const ARGUMENTS = 64;
const OUTPUT = 128;
const LONGEST_LOG = 150;

class Stop extends Error {}

export function interpret(module: FlowModule | KernelModule, input: number, steps = 20_000) {
  const memory = new Uint8Array(1 << 17);
  const log: bigint[] = [];
  let stack = 1024;
  let stepsLeft = steps;

  const read = (address: number, bytes: number) =>
    memory.subarray(address, address + bytes).reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n);
  const write = (address: number, bytes: number, bits: bigint) => {
    for (let index = 0; index < bytes; index++)
      memory[address + index] = Number((bits >> BigInt(8 * index)) & 255n);
  };
  const step = () => {
    if (stepsLeft-- === 0) throw new Stop("out of steps");
  };

  function call(index: number, args: bigint[]): bigint[] {
    const fn = module.functions[index];
    const values: bigint[] = [];
    const frame = stack;
    const locals = fn.locals.map(({ size }) => {
      stack += (size + 7) & ~7;
      return stack - ((size + 7) & ~7);
    });
    const get = (ids: readonly number[]) => ids.map((id) => values[id]);
    const set = (ids: readonly number[], bits: bigint[]) => {
      for (const [position, id] of ids.entries()) values[id] = bits[position];
    };

    function execute(instruction): bigint[] {
      const operands = get(instruction.args);
      const [first, second, third] = operands.map(Number);
      switch (instruction.op) {
        case "const":
          return [instruction.bits];
        case "undefined":
          return [0n];
        case "local":
          return [BigInt(locals[instruction.index])];
        case "global":
          return [BigInt(OUTPUT)];
        case "arguments":
          return [BigInt(ARGUMENTS)];
        case "argument":
          return [read(ARGUMENTS + instruction.offset, instruction.bytes)];
        case "load":
        case "store":
          if (first % instruction.access.align !== 0) throw new Error("misaligned access");
          if (instruction.op === "load") return [read(first, instruction.access.bytes)];
          write(first, instruction.access.bytes, operands[1]);
          return [];
        case "copy":
          memory.copyWithin(first, second, second + third);
          return [];
        case "fill":
          memory.fill(second, first, first + third);
          return [];
        case "printf":
          if (log.push(operands[1]) === LONGEST_LOG) throw new Stop("log is full");
          return [0n];
        case "call":
          return call(instruction.callee, operands);
        case "callIndirect": {
          const callee = module.functions.findIndex((each) => each.address === first);
          if (callee < 0) throw new Stop("badCall");
          return call(callee, operands.slice(1));
        }
        case "trap":
          throw new Stop(instruction.reason);
        default: {
          const [from, to] = [fn.types[instruction.args[0]], fn.types[instruction.results[0]]];
          const result = evaluate(instruction.op, operands, from, to);
          if (result === undefined) throw new Error(`cannot interpret ${instruction.op}`);
          return [result];
        }
      }
    }

    function runGraph({ blocks }: FlowFunction) {
      for (let block = blocks[0]; ; step()) {
        for (const instruction of block.instructions) set(instruction.results, execute(instruction));
        const { exit } = block;
        if (exit.op === "return") return get(exit.args);
        if (exit.op === "trap") return execute(exit);
        const cases = exit.op === "switch" ? exit.cases : [1n];
        const edge = exit.edges.at(exit.op === "jump" ? 0 : cases.indexOf(values[exit.args[0]]));
        block = blocks[edge.target];
        set(block.params, get(edge.args));
      }
    }

    /** A return has no label. */
    function runBody(body: Body): { label?: number; bits: bigint[] } {
      for (const statement of body) {
        if (statement.op === "branch" || statement.op === "return") {
          return { label: statement.label, bits: get(statement.args) };
        }
        if (statement.op === "if") {
          if (values[statement.args[0]]) return runBody(statement.body);
        } else if (statement.op === "block") {
          const left = runBody(statement.body);
          if (left.label !== statement.label) return left;
          set(statement.results, left.bits);
        } else if (statement.op === "loop") {
          let left = { label: statement.label, bits: get(statement.args) };
          for (; left.label === statement.label; step()) {
            set(statement.results, left.bits);
            left = runBody(statement.body);
          }
          return left;
        } else {
          set(statement.results, execute(statement));
        }
      }
      throw new Error("a body fell through");
    }

    set(fn.params, args);
    const results = "blocks" in fn ? runGraph(fn) : runBody((fn as IrFunction).body).bits;
    stack = frame;
    return results;
  }

  write(ARGUMENTS, 4, BigInt(input));
  write(ARGUMENTS + 8, 8, BigInt(OUTPUT));
  let end = "returned";
  try {
    call(module.kernels[0].function, []);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    end = error.message;
  }
  return { end, log, output: Buffer.from(memory.subarray(OUTPUT, OUTPUT + OUTPUT_BYTES)).toString("hex") };
}
