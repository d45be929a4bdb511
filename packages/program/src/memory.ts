/** One thread's view of the program's memory, which the runtime's thread may grow. */
export class ProgramMemory {
  bytes!: Uint8Array;
  view!: DataView;
  pages = 0;

  constructor(readonly wasm: WebAssembly.Memory) {
    this.refresh();
  }

  refresh(): void {
    const { buffer } = this.wasm;
    if (buffer === this.bytes?.buffer) return;
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.pages = buffer.byteLength / 65536;
  }

  word(address: number): number {
    return this.view.getUint32(address, true);
  }

  setWord(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  /** Browsers do not decode shared memory, hence the copy. */
  string(address: number): string {
    return new TextDecoder().decode(this.bytes.slice(address, this.bytes.indexOf(0, address)));
  }
}
