/** Copies and fills. JavaScript's own are slow on shared memory, so these use Wasm's bulk instructions. */
import { COMMAND, COMMAND_KIND, TRANSFER_COMMAND } from "../layout.ts";
import type { Memory } from "../memory.ts";
import type { Job, Pace } from "./context.ts";

/** A multiple of every pattern's length. */
const PIECE_BYTES = 1 << 18;
/** A guess, which is all that the decision to share a transfer needs. */
const BYTES_PER_MILLISECOND = 1e7;

interface BulkMemory {
  copy(to: number, from: number, size: number): void;
  fill(to: number, byte: number, size: number): void;
}

let bulk: BulkMemory | undefined;

function instantiateBulkMemory(memory: WebAssembly.Memory): BulkMemory {
  const sized = (...bytes: number[]): number[] => [bytes.length, ...bytes];
  const name = (text: string): number[] => sized(...new TextEncoder().encode(text));
  const [i32, localGet, end] = [0x7f, 0x20, 0x0b];
  const body = (...instruction: number[]): number[] =>
    sized(0, localGet, 0, localGet, 1, localGet, 2, ...instruction, end);
  const limits = [memory.buffer instanceof ArrayBuffer ? 1 : 3, 0, 0x80, 0x80, 0x04];
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, ...sized(1, 0x60, ...sized(i32, i32, i32), 0)];
  const imports = [2, ...sized(1, ...name("env"), ...name("memory"), 2, ...limits)];
  const functions = [3, ...sized(2, 0, 0)];
  const exports = [7, ...sized(2, ...name("copy"), 0, 0, ...name("fill"), 0, 1)];
  const code = [10, ...sized(2, ...body(0xfc, 10, 0, 0), ...body(0xfc, 11, 0))];
  const module = new WebAssembly.Module(
    new Uint8Array([header, types, imports, functions, exports, code].flat()),
  );
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as BulkMemory;
}

/** A piece is a row, or part of a long one. A copy whose sides overlap is a single piece. */
export class TransferJob implements Job {
  readonly pieces: number;
  readonly pace: Pace;
  readonly #bulk: BulkMemory;
  readonly #width: number;
  readonly #height: number;
  readonly #rows: number;
  readonly #piecesPerRow: number;
  readonly #overlaps: boolean;

  constructor(
    private readonly memory: Memory,
    private readonly command: number,
  ) {
    bulk ??= instantiateBulkMemory(memory.wasm);
    this.#bulk = bulk;
    this.#width = this.#field(TRANSFER_COMMAND.width);
    this.#height = this.#field(TRANSFER_COMMAND.height);
    this.#rows = this.#height * this.#field(TRANSFER_COMMAND.depth);
    this.#piecesPerRow = Math.ceil(this.#width / PIECE_BYTES);
    this.#overlaps = this.#field(TRANSFER_COMMAND.overlaps) !== 0;
    this.pieces = this.#overlaps ? 1 : this.#rows * this.#piecesPerRow;
    this.pace = { millisecondsPerPiece: Math.min(this.#width, PIECE_BYTES) / BYTES_PER_MILLISECOND };
  }

  run(first: number, count: number): void {
    if (this.#overlaps) {
      this.#moveRows();
      return;
    }
    const isCopy = this.#field(COMMAND.kind) === COMMAND_KIND.copy;
    for (let piece = first; piece < first + count; piece++) {
      const row = Math.floor(piece / this.#piecesPerRow);
      const offset = (piece - row * this.#piecesPerRow) * PIECE_BYTES;
      const size = Math.min(this.#width - offset, PIECE_BYTES);
      const to = this.#rowAt(TRANSFER_COMMAND.to, row) + offset;
      if (isCopy) this.#bulk.copy(to, this.#rowAt(TRANSFER_COMMAND.from, row) + offset, size);
      else this.#fill(to, size);
    }
  }

  /** Rows that move down go first, lowest first, and then those that move up, so none is overwritten unread. */
  #moveRows(): void {
    const move = (row: number, direction: number): void => {
      const to = this.#rowAt(TRANSFER_COMMAND.to, row);
      const from = this.#rowAt(TRANSFER_COMMAND.from, row);
      if (Math.sign(to - from) === direction) this.#bulk.copy(to, from, this.#width);
    };
    for (let row = 0; row < this.#rows; row++) move(row, -1);
    for (let row = this.#rows - 1; row >= 0; row--) move(row, 1);
  }

  #fill(to: number, size: number): void {
    const pattern = this.#field(TRANSFER_COMMAND.pattern);
    if (pattern === (pattern & 0xff) * 0x01010101) {
      this.#bulk.fill(to, pattern, size);
      return;
    }
    this.#bulk.copy(to, 4 * (this.command + TRANSFER_COMMAND.pattern), Math.min(size, 4));
    for (let done = 4; done < size; done *= 2) this.#bulk.copy(to + done, to, Math.min(done, size - done));
  }

  #rowAt(side: number, row: number): number {
    const slice = Math.floor(row / this.#height);
    return (
      this.#field(side) + (row - slice * this.#height) * this.#field(side + 1) + slice * this.#field(side + 2)
    );
  }

  #field(word: number): number {
    return this.memory.words[this.command + word];
  }
}
