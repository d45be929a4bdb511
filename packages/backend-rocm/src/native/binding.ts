/** The API table's functions, bound to a vendor's library. */
import { type ApiFunctionName, apiFunction, type HipImplementation } from "@hipts/core";
import { check, fail } from "../errors.ts";
import { Handles } from "./handles.ts";
import { callNow, callOnThread, type Library, type NativeCall, type Word } from "./library.ts";
import { MarshalledCall } from "./marshal.ts";

export type Functions = Partial<HipImplementation>;

/** The functions as C has them: each returns when it is done. */
export type DirectFunctions = {
  [Name in keyof HipImplementation]: (
    ...values: Parameters<HipImplementation[Name]>
  ) => Awaited<ReturnType<HipImplementation[Name]>>;
};

/** Each ends its first argument. */
const DESTROYS = /Destroy(Node|[A-Z]\w+Object|External\w+)?$|^hipFree\w*Array$/;

/** Each has outputs that say why it failed. */
const EXPLAINS_FAILURE = /^hipGraph(ExecUpdate|Instantiate(WithParams)?)$/;

export class Binding {
  readonly handles = new Handles();
  readonly #addresses: Partial<Record<ApiFunctionName, number>> = {};

  /** `symbolFor` gives the function that has the same parameters as one of HIP's. */
  constructor(
    readonly library: Library,
    private readonly symbolFor: (name: ApiFunctionName) => string | undefined,
  ) {}

  has(name: ApiFunctionName): boolean {
    const symbol = this.symbolFor(name);
    return symbol !== undefined && this.library.find(symbol) !== 0;
  }

  address(symbol: string | undefined): number {
    const address = symbol && this.library.find(symbol);
    return (
      address || fail("hipErrorNotSupported", `the vendor's library has no ${symbol ?? "such function"}`)
    );
  }

  addressFor(name: ApiFunctionName): number {
    this.#addresses[name] ??= this.address(this.symbolFor(name));
    return this.#addresses[name];
  }

  /** Calls a function that the table does not describe. */
  callSymbol(symbol: string, ...words: Word[]): void {
    check(callNow([this.address(symbol), ...words]));
  }

  /** Calls a function whose first parameter is its one output. */
  ask(symbol: string, ...words: Word[]): number {
    const output = new BigUint64Array(1);
    this.callSymbol(symbol, output, ...words);
    return Number(output[0]);
  }

  call<Name extends ApiFunctionName>(name: Name, ...values: unknown[]): ReturnType<DirectFunctions[Name]> {
    const address = this.addressFor(name);
    const call = new MarshalledCall(apiFunction(name), values, this.handles);
    if (call.needsCount) check(callNow([address, ...call.words()]));
    return this.#finish(name, values, call, callNow([address, ...call.words()])) as never;
  }

  /** Calls on a thread of its own, which `preparation` first sets up. */
  async callOnThread(preparation: NativeCall[], name: ApiFunctionName, values: unknown[]): Promise<unknown> {
    const call = new MarshalledCall(apiFunction(name), values, this.handles);
    const status = await callOnThread(...preparation, [this.addressFor(name), ...call.words()]);
    return this.#finish(name, values, call, status);
  }

  #finish(name: string, values: unknown[], call: MarshalledCall, status: number): unknown {
    if (status !== 0) check(status, EXPLAINS_FAILURE.test(name) ? call.outputs() : undefined);
    if (DESTROYS.test(name)) this.handles.delete(values[0] as number);
    return call.result();
  }
}
