import type { ValueId } from "../instructions.ts";
import type { Body, Label, Loop, Statement } from "../module.ts";
import { findDefinitions, findInflows, findLabelParams } from "../passes/rewrite.ts";
import { forEachStatement } from "../statements.ts";

/**
 * Whether leaving the loop may depend on what another thread writes while it runs. Such a loop has to let
 * that thread run. Saying yes too often only costs time.
 */
export function isPollingLoop(loop: Loop): boolean {
  let fenced = false;
  let communicates = false;
  forEachStatement(loop.body, (statement) => {
    fenced ||= statement.op === "fence";
    communicates ||=
      fenced || ("access" in statement && Boolean(statement.access.atomic || statement.access.volatile));
    communicates ||= statement.op === "atomic";
  });
  if (!communicates) return false;

  const params = findLabelParams([{ label: loop.label, params: loop.results, body: loop.body }]);
  const isRetry = findRetries(loop);
  const foreign = new Set<ValueId>();
  /** Labels that a thread reaches, or does not, because of a foreign value. */
  const steered = new Set<Label>();
  let loadsAreForeign = fenced;
  let polls = false;

  const visit = (body: Body, underForeignControl: boolean): void => {
    for (const statement of body) {
      const fed = statement.args.some((arg) => foreign.has(arg));
      let produces = fed;
      switch (statement.op) {
        case "if":
          visit(statement.body, underForeignControl || fed);
          continue;
        case "block":
          visit(statement.body, underForeignControl || steered.has(statement.label));
          continue;
        case "loop":
        case "branch":
        case "return": {
          const label = statement.op === "return" ? loop.label : statement.label;
          const targets = params.get(label);
          const steers = underForeignControl && statement.op !== "loop";
          if (steers) steered.add(label);
          polls ||= steers && (targets === undefined || label === loop.label);
          for (const [index, target] of (targets ?? []).entries()) {
            if (steers || foreign.has(statement.args[index])) foreign.add(target);
          }
          if (statement.op === "loop") visit(statement.body, underForeignControl);
          continue;
        }
        case "load":
          produces ||= loadsAreForeign || Boolean(statement.access.atomic || statement.access.volatile);
          break;
        case "store":
          loadsAreForeign ||= foreign.has(statement.args[1]) || underForeignControl;
          break;
        case "atomic":
          loadsAreForeign ||= underForeignControl;
          produces = !(statement.operation === "compareExchange" && isRetry(statement));
          break;
      }
      if (produces) for (const result of statement.results) foreign.add(result);
    }
  };

  for (let found = -1; !polls && found !== foreign.size + steered.size + Number(loadsAreForeign); ) {
    found = foreign.size + steered.size + Number(loadsAreForeign);
    visit(loop.body, false);
  }
  return polls;
}

/**
 * Tells whether a compare-exchange expects just what the loop last saw at its address, and so waits for nobody.
 * One that expects anything else, such as that value with a lock's bit cleared, waits for another thread to write it.
 */
function findRetries(loop: Loop): (exchange: Statement) => boolean {
  const definitions = findDefinitions([[loop]]);
  const inflows = findInflows([{ params: [], body: [loop] }]);
  return ({ args: [pointer, expected] }) => {
    const sources = new Set([expected]);
    for (const value of sources) {
      const definition = definitions[value];
      // What comes from outside may only be the first guess.
      if (definition === undefined) {
        if (value === expected) return false;
      } else if ("access" in definition) {
        if (definition.args[0] !== pointer) return false;
      } else {
        const inputs = definition.op === "bitcast" ? definition.args : inflows.get(value);
        if (inputs === undefined) return false;
        for (const input of inputs) sources.add(input);
      }
    }
    return true;
  };
}
