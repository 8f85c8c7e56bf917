import type { Parameter } from '../model/facts.js';
import { isNode, type Value } from '../model/value.js';
import type { Choice } from '../slots/choice.js';
import { kindOfValue } from '../slots/kinds.js';
import type { Slot } from '../slots/slot.js';

/** One of several ways to call an operation. Its slots take what any of them does. */
export interface Overload {
  /** For each parameter, the choices of its slot that this overload declares; none where it takes anything. */
  readonly parameters: readonly (readonly Choice[])[];
  readonly required: number;
  readonly variadic: boolean;
}

export const requiredIn = (list: readonly Parameter[]): number =>
  list.findLastIndex(({ optional, rest }) => !optional && !rest) + 1;

export function overloadOf(list: readonly Parameter[], slots: readonly Slot[]): Overload {
  const parameters = list.flatMap(({ declared, rest }, at) => {
    const members = slots[at]?.membersOf(declared) ?? [];
    return rest ? [] : [slots[at]!.choices.filter(({ type }) => members.includes(type))];
  });
  return { parameters, required: requiredIn(list), variadic: parameters.length < list.length };
}

export function fitsOverload({ parameters, required, variadic }: Overload, args: readonly Value[]): boolean {
  if (args.length < required || (args.length > parameters.length && !variadic)) return false;
  return parameters.every(
    (choices, at) =>
      choices.length === 0 ||
      (at >= required && args[at] === undefined) ||
      choices.some((choice) => fits(choice, args[at])),
  );
}

function fits({ kind, type }: Choice, value: Value): boolean {
  const own = kindOfValue(value);
  if (own === undefined) return true;
  if (type.kind === 'literal') return type.value === value;
  // A set or a list may stand for an iterable, and a buffer for bytes.
  return own === kind || (type.kind === 'builtin' && isNode(value));
}
