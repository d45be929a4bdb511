import type { Connection } from "../connection.ts";
import { plural } from "../describe-value.ts";
import { HipError } from "../error.ts";
import type { KernelSignature } from "../signature.ts";
import { writerFor } from "./writers.ts";

/** Checks a launch's arguments and returns them packed, in a buffer that the next call overwrites. */
export type ArgumentPacker = (values: readonly unknown[]) => Uint8Array;

export function declarationOf({ name, parameters }: KernelSignature): string {
  return `${name}(${parameters.map((parameter) => `${parameter.type.spelling} ${parameter.name}`.trim()).join(", ")})`;
}

function countError(signature: KernelSignature, count: number): HipError {
  const { name, parameters } = signature;
  const missing = parameters[count] ? `, so "${parameters[count].name}" is missing` : "";
  return new HipError("hipErrorInvalidValue", {
    detail: `${name} takes ${plural(parameters.length, "argument")} but got ${count}${missing}`,
    hint: `It is declared as ${declarationOf(signature)}.`,
  });
}

export function createPacker(signature: KernelSignature, connection: Connection): ArgumentPacker {
  const { name: kernel, parameters, argumentBytes } = signature;
  const view = new DataView(new ArrayBuffer(Math.ceil(argumentBytes / 8) * 8));
  const packed = new Uint8Array(view.buffer, 0, argumentBytes);
  const writers = parameters.map(({ name, offset, type }, index) =>
    writerFor(type, {
      view,
      offset,
      connection,
      kernel,
      position: index + 1,
      path: name,
      spelling: type.spelling,
    }),
  );
  return (values) => {
    if (values.length !== writers.length) throw countError(signature, values.length);
    for (let index = 0; index < writers.length; index++) writers[index](values[index]);
    return packed;
  };
}
