import type { Compilation } from "../compiler.ts";
import type { Connection } from "../connection.ts";
import type { GlobalSignature, KernelSignature } from "../signature.ts";
import { DeviceArray } from "./device-array.ts";
import { type ElementType, naturalElementType, type TypedArray } from "./element-types.ts";
import { findSymbol } from "./find-symbol.ts";
import { Kernel, type KernelArgument } from "./kernel.ts";
import { Resource } from "./resource.ts";

/** The arguments of each kernel, by name. */
export type KernelTypes = Record<string, readonly unknown[]>;
export type UntypedKernels = Record<string, KernelArgument[]>;

/** A code object whose kernels' types are known to TypeScript. `kernels` exists only as a type. */
export type CodeObjectBytes<Kernels extends KernelTypes> = (Uint8Array | ArrayBuffer) & {
  readonly kernels?: Kernels;
};

function overloadName({ name, parameters }: KernelSignature): string {
  return `${name}(${parameters.map(({ type }) => type.spelling).join(", ")})`;
}

/** Loaded device code. */
export class Module<Kernels extends KernelTypes = UntypedKernels> extends Resource {
  readonly kernels: readonly KernelSignature[];
  readonly globals: readonly GlobalSignature[];
  /** The compiler's warnings. */
  readonly log: string;
  readonly #handle: number;
  readonly #loweredNames: Readonly<Record<string, string>>;
  readonly #found = new Map<string, Kernel<never>>();

  constructor(connection: Connection, handle: number, compilation?: Compilation) {
    super(connection, { release: (functions) => functions.hipModuleUnload?.(handle), survivesReset: true });
    const { kernels, globals, loweredNames } = connection.backend.moduleSignature(handle);
    this.kernels = kernels;
    this.globals = globals;
    this.log = compilation?.log ?? "";
    this.#handle = handle;
    this.#loweredNames = { ...loweredNames, ...compilation?.loweredNames };
  }

  get [Symbol.toStringTag](): string {
    return "Module";
  }

  /** The `hipModule_t`, for `gpu.hip`. */
  get handle(): number {
    this.use("handle");
    return this.#handle;
  }

  /** Takes `saxpy`, `blas::gemm<32>`, an overload such as `scale(float*, int)`, or a mangled name. */
  kernel<Name extends keyof Kernels & string>(name: Name): Kernel<Kernels[Name]> {
    const connection = this.use("kernel");
    let kernel = this.#found.get(name);
    if (!kernel || kernel.disposed) {
      const loweredNames = this.#loweredNames;
      const signature = findSymbol(name, {
        call: "kernel",
        entries: this.kernels,
        loweredNames,
        describe: overloadName,
      });
      kernel = new Kernel(
        connection,
        this,
        connection.hip.hipModuleGetFunction(this.#handle, signature.symbol),
        signature,
      );
      this.#found.set(name, kernel);
    }
    return kernel as Kernel<Kernels[Name]>;
  }

  /** The current device's copy of a variable, as an array of its scalars, or of bytes if those differ. */
  global<Elements extends TypedArray = TypedArray>(
    name: string,
    type?: ElementType<Elements>,
  ): DeviceArray<Elements> {
    const connection = this.use("global");
    const variable = findSymbol(name, {
      call: "global",
      entries: this.globals,
      loweredNames: this.#loweredNames,
      describe: (entry) => entry.name,
    });
    const { dptr, bytes } = connection.hip.hipModuleGetGlobal(this.#handle, variable.symbol);
    const memory = new DeviceArray(
      connection,
      { partOf: this, device: connection.currentDevice },
      { type: Uint8Array, pointer: dptr, length: bytes },
    );
    return memory.as(type ?? (naturalElementType(variable.type) as ElementType<Elements>));
  }
}
