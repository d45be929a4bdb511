import type { ApiFunction, ApiParameter } from "../api/schema.ts";
import { plural } from "../describe-value.ts";
import { HipError } from "../error.ts";
import { type Check, checkFor, inCheckingOrder, type Scope, type Siblings } from "./check-value.ts";

type Packer = Scope["packArguments"];

function scopeFor(described: ApiFunction, label: string, packArguments: Packer): Scope {
  return {
    label,
    invalid: described.topic === "hiprtc" ? "HIPRTC_ERROR_INVALID_INPUT" : "hipErrorInvalidValue",
    keyOf: (name) => described.inputs.findIndex((input) => input.name === name),
    packArguments,
  };
}

function parameterCheck(input: ApiParameter, scope: Scope): Check {
  const check = checkFor(input.type, scope);
  if (input.optional)
    return (value, siblings) => (value === null || value === undefined ? null : check(value, siblings));
  if (input.default === undefined) return check;
  return (value, siblings) => check(value === undefined ? input.default : value, siblings);
}

/** Makes the function that checks a call's arguments, and rewrites them in place for the backend. */
export function inputChecker(described: ApiFunction, packArguments: Packer): (values: unknown[]) => void {
  const { inputs } = described;
  const steps = inCheckingOrder(inputs).map((input) => ({
    position: inputs.indexOf(input),
    check: parameterCheck(input, scopeFor(described, input.name, packArguments)),
  }));
  return (values) => {
    if (values.length > inputs.length) {
      throw new HipError(scopeFor(described, "", packArguments).invalid, {
        detail: `it takes ${plural(inputs.length, "argument")}, but got ${values.length}`,
        hint: `Outputs are returned, so call ${described.name}(${inputs.map(({ name }) => name).join(", ")}).`,
      });
    }
    for (const { position, check } of steps)
      values[position] = check(values[position], values as unknown as Siblings);
  };
}

/** Makes the function that fills in the fields that a backend left out of the structs in a result. */
export function resultCompleter(described: ApiFunction, packArguments: Packer): (result: unknown) => unknown {
  const { outputs, returns } = described;
  const steps = (returns ? [{ name: "result", type: returns }] : outputs)
    .filter(({ type }) => type.kind === "struct")
    .map(({ name, type }) => ({ name, check: checkFor(type, scopeFor(described, name, packArguments)) }));
  if (steps.length === 0) return (result) => result;
  if (outputs.length <= 1) return (result) => steps[0].check(result, {});
  return (result) => {
    const complete = { ...(result as Siblings) };
    for (const { name, check } of steps) complete[name] = check(complete[name], {});
    return complete;
  };
}
