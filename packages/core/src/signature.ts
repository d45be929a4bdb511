/** What a kernel takes, as its C++ source declares it. Launches are checked and packed by this. */

export type ScalarName =
  "bool" | "i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i64" | "u64" | "f16" | "f32" | "f64";

interface Layout {
  /** The type as C++ spells it, for messages. */
  readonly spelling: string;
  readonly size: number;
}

export interface FieldType {
  readonly name: string;
  readonly offset: number;
  readonly type: CType;
  /** For a bit field, its place counted from the byte at `offset`. */
  readonly bits?: { readonly first: number; readonly count: number };
}

export type CType = Layout &
  (
    | { readonly kind: "scalar"; readonly scalar: ScalarName }
    /** A pointee's own pointers are `opaque`, which keeps linked structures finite. */
    | { readonly kind: "pointer"; readonly pointee: CType }
    | { readonly kind: "array"; readonly element: CType; readonly length: number }
    /** Fields of base classes and of anonymous members are listed as the type's own. */
    | { readonly kind: "struct" | "union"; readonly fields: readonly FieldType[] }
    /** `void`, and types whose layout is not known. */
    | { readonly kind: "opaque" }
  );

export interface KernelParameter {
  readonly name: string;
  /** The place in the kernel's argument buffer. */
  readonly offset: number;
  readonly type: CType;
}

export interface KernelSignature {
  /** The linker's name, which is mangled unless the kernel is `extern "C"`. */
  readonly symbol: string;
  /** The qualified name with any template arguments, such as `blas::gemm<32>`. */
  readonly name: string;
  readonly parameters: readonly KernelParameter[];
  readonly argumentBytes: number;
  /** The limit from `__launch_bounds__`. */
  readonly maxThreadsPerBlock?: number;
}

/** A `__device__`, `__constant__` or `__managed__` variable. */
export interface GlobalSignature {
  /** The name that `hipModuleGetGlobal` takes. */
  readonly symbol: string;
  /** The qualified name, such as `physics::gravity`. */
  readonly name: string;
  readonly type: CType;
}

export interface ModuleSignature {
  readonly kernels: readonly KernelSignature[];
  readonly globals: readonly GlobalSignature[];
  /** The symbol for each name expression that the code object was compiled with. */
  readonly loweredNames?: Readonly<Record<string, string>>;
}
