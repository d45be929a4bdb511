/** Expands `copy` and `fill` into loads and stores. */
import type { Access, ValueId, ValueType } from "../instructions.ts";
import { type Cursor, rewriteInstructions } from "./cursor.ts";
import { type Draft, jump } from "./draft.ts";
import type { FlowInstruction } from "./graph.ts";
import { Layouts } from "./layouts.ts";
import { shortLength } from "./places.ts";
import { simplifyAndPromote } from "./simplify.ts";
import type { Field } from "./slots.ts";

type Transfer = Extract<FlowInstruction, { op: "copy" | "fill" }>;

/** More pieces than this make a loop, unless splitting lets a local become values. */
const MOST_STRAIGHT_PIECES = 16;
const WORD_BYTES = 4;

export function expandCopies(draft: Draft): void {
  // Copies of pointers go first: promoting those shows what other copies read and write.
  while (expandSome(draft, "ofPointers")) simplifyAndPromote(draft);
  if (expandSome(draft, "all")) simplifyAndPromote(draft);
}

function isTransfer(instruction: FlowInstruction): instruction is Transfer {
  return instruction.op === "copy" || instruction.op === "fill";
}

function expandSome(draft: Draft, which: "ofPointers" | "all"): boolean {
  if (!draft.blocks.some(({ instructions }) => instructions.some(isTransfer))) return false;
  const layouts = new Layouts(draft);
  let expanded = false;
  rewriteInstructions(draft, (instruction, cursor) => {
    if (!isTransfer(instruction)) return cursor.append(instruction);
    const pieces = straightPieces(draft, instruction, layouts);
    if (which === "ofPointers" && !pieces?.some(({ type }) => type === "ptr"))
      return cursor.append(instruction);
    if (pieces) expandStraight(cursor, instruction, pieces);
    else expandLoops(cursor, instruction);
    expanded = true;
  });
  return expanded;
}

/** The alignment at `offset` bytes from an address that has `align`. */
function alignAt(align: number, offset: number): number {
  return offset === 0 ? align : Math.min(align, offset & -offset);
}

/** Known fields stay whole and keep their types; the gaps go in the widest integers that alignment allows. */
function straightPieces(draft: Draft, transfer: Transfer, layouts: Layouts): Field[] | undefined {
  const length = shortLength(draft, transfer);
  if (length === undefined) return undefined;
  const places = transfer.args.slice(0, transfer.op === "copy" ? 2 : 1).map(layouts.placeOf);
  const freesLocal = places.some(({ base }) => layouts.splittableLocals.has(base));
  const isTyped = transfer.op === "copy" || draft.bitsOf(transfer.args[1]) !== undefined;
  const fields = isTyped ? layouts.fieldsAt(places[0], length) : [];

  const pieces: Field[] = [];
  let offset = 0;
  const padTo = (end: number): void => {
    while (offset < end) {
      let bytes = Math.min(WORD_BYTES, alignAt(transfer.align, offset));
      while (offset + bytes > end) bytes /= 2;
      pieces.push({ offset, bytes, type: "i32" });
      offset += bytes;
    }
  };
  for (const field of fields) {
    if (field.offset < offset || !(freesLocal || field.type === "ptr")) continue;
    padTo(field.offset);
    pieces.push(field);
    offset += field.bytes;
  }
  padTo(length);
  return freesLocal || pieces.length <= MOST_STRAIGHT_PIECES ? pieces : undefined;
}

/** All loads come before the first store, so the ranges may overlap. */
function expandStraight(cursor: Cursor, transfer: Transfer, pieces: readonly Field[]): void {
  const steps = pieces.map(({ offset, bytes, type }) => ({
    type,
    offset: cursor.draft.constant("i64", offset),
    access: accessOf(bytes, alignAt(transfer.align, offset)),
  }));
  const values = steps.map(({ offset, access, type }) => readPiece(cursor, transfer, offset, access, type));
  for (const [index, { offset, access }] of steps.entries())
    writePiece(cursor, transfer, offset, access, values[index]);
}

function expandLoops(cursor: Cursor, transfer: Transfer): void {
  const { draft } = cursor;
  const length = transfer.args[2];
  const knownLength = draft.bitsOf(length);
  const width = Math.min(WORD_BYTES, transfer.align);
  const zero = draft.constant("i64", 0);
  const hasTail = width > 1 && (knownLength === undefined || knownLength % BigInt(width) !== 0n);
  const mayOverlap = transfer.op === "copy" && transfer.mayOverlap;
  if (hasTail && !mayOverlap) {
    const wholeWords = cursor.withConstant("and", length, BigInt.asUintN(64, BigInt(-width)));
    emitLoop(cursor, transfer, zero, wholeWords, width);
    emitLoop(cursor, transfer, wholeWords, length, 1);
  } else {
    emitLoop(cursor, transfer, zero, length, hasTail ? 1 : width);
  }
}

/** An overlapping copy runs backwards when it moves data up, and always starts at 0. */
function emitLoop(cursor: Cursor, transfer: Transfer, start: ValueId, end: ValueId, width: number): void {
  const { draft, at } = cursor;
  const done = draft.addValue("i64");
  const [header, body, after] = [draft.addBlock([done]), draft.addBlock(), draft.addBlock()];
  cursor.end(jump(header, [start], at), header);
  const hasMore = cursor.compute("ult", "i1", done, end);
  cursor.end(cursor.fork(hasMore, { target: body, args: [] }, { target: after, args: [] }), body);

  const next = cursor.withConstant("add", done, width);
  let offset = done;
  if (transfer.op === "copy" && transfer.mayOverlap) {
    const movesDown = cursor.compute("ule", "i1", transfer.args[0], transfer.args[1]);
    offset = cursor.compute("select", "i64", movesDown, done, cursor.compute("sub", "i64", end, next));
  }
  const access = accessOf(width, width);
  writePiece(cursor, transfer, offset, access, readPiece(cursor, transfer, offset, access, "i32"));
  cursor.end(jump(header, [next], at), after);
}

function accessOf(bytes: number, align: number): Access {
  return { bytes: bytes as Access["bytes"], align: Math.min(bytes, align) };
}

function readPiece(
  cursor: Cursor,
  transfer: Transfer,
  offset: ValueId,
  access: Access,
  type: ValueType,
): ValueId {
  const { draft, at } = cursor;
  const source = transfer.args[1];
  if (transfer.op === "fill") {
    const everyByte = BigInt.asUintN(8 * access.bytes, 0x0101_0101_0101_0101n);
    const byte = draft.bitsOf(source);
    if (byte !== undefined) return draft.constant(type, (byte & 0xffn) * everyByte);
    return cursor.withConstant("mul", cursor.withConstant("and", source, 0xff), everyByte);
  }
  const pointer = cursor.compute("ptradd", "ptr", source, offset);
  const value = draft.addValue(type);
  cursor.append({ op: "load", access, args: [pointer], results: [value], at });
  return value;
}

function writePiece(
  cursor: Cursor,
  transfer: Transfer,
  offset: ValueId,
  access: Access,
  value: ValueId,
): void {
  const pointer = cursor.compute("ptradd", "ptr", transfer.args[0], offset);
  cursor.append({ op: "store", access, args: [pointer, value], results: [], at: cursor.at });
}
