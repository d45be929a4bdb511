/** A kernel's signature: the layout comes from its LLVM parameters, the meaning from debug information. */
import type { KernelParameter, KernelSignature } from "@hipts/core";
import { Untranslatable } from "../errors.ts";
import type { FunctionHeader } from "../text/function-syntax.ts";
import { alignOf, alignUp, sizeOf } from "../text/types.ts";
import type { MetadataNode } from "./metadata.ts";
import { qualifiedName } from "./names.ts";
import type { SourceTypes } from "./source-types.ts";

export function signatureOf(
  symbol: string,
  header: FunctionHeader,
  subprogram: MetadataNode | undefined,
  sourceTypes: SourceTypes,
): KernelSignature {
  const declaredTypes = subprogram?.child("type")?.list("types").slice(1) ?? [];
  if (declaredTypes.length !== header.parameters.length) {
    throw new Untranslatable(`the parameters of the kernel ${symbol} have no debug information`);
  }
  const variables = subprogram?.list("retainedNodes") ?? [];
  let argumentBytes = 0;
  const parameters = header.parameters.map(({ type, byValue }, index): KernelParameter => {
    const offset = alignUp(argumentBytes, byValue?.align ?? alignOf(type));
    const size = sizeOf(byValue?.type ?? type);
    argumentBytes = offset + size;
    const name = variables.find((variable) => variable?.number("arg") === index + 1)?.text("name");
    return {
      name: name || `parameter${index + 1}`,
      offset,
      type: { ...sourceTypes.of(declaredTypes[index]), size },
    };
  });
  const bound = /"nvvm\.maxntid"="(\d+)/.exec(header.attributes)?.[1];
  return {
    symbol,
    name: qualifiedName(subprogram) || symbol,
    parameters,
    argumentBytes,
    ...(bound === undefined ? {} : { maxThreadsPerBlock: Number(bound) }),
  };
}
