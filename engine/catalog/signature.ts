import type { Declaration, FunctionFacts, Parameter } from '../model/facts.js';
import { type Type, UNKNOWN } from '../model/type.js';
import { Slot, type SlotContext } from '../slots/slot.js';
import type { Signature } from './method.js';
import { overloadOf, requiredIn } from './overloads.js';

/** Joins what is declared of an operation's parameters with what its code does with them. */
export function signatureOf(
  context: SlotContext,
  facts: FunctionFacts | undefined,
  declaration: Declaration | undefined,
  length: number,
): Signature {
  const overloads = declaration?.overloads.map(({ parameters }) => parameters) ?? [];
  const written = facts?.parameters ?? [];
  const lists = [...overloads, written];
  const count = Math.max(length, ...lists.map((list) => list.filter(({ rest }) => !rest).length));
  const at = (list: readonly Parameter[], i: number) => list[i] ?? (list.at(-1)?.rest ? list.at(-1) : undefined);

  const slot = (i: number) => {
    const [own, declared] = [at(written, i), overloads.flatMap((list) => at(list, i) ?? [])];
    const type = unionOf(declared.map((parameter) => parameter.declared));
    const used = own?.used ?? UNKNOWN;
    const named = declared[0] ?? own;
    // Each of `...items` is an item, and no list.
    const name = (named?.rest ? named.name.replace(/(?<=[^su])s$/, '') : named?.name) ?? '';
    return new Slot(
      context,
      name,
      type.kind === 'unknown' ? (own?.declared ?? UNKNOWN) : type,
      used.kind === 'unknown' ? (declared[0]?.used ?? UNKNOWN) : used,
    );
  };
  const slots = Array.from({ length: count }, (_, i) => slot(i));
  return {
    slots,
    overloads: overloads.length > 1 ? overloads.map((list) => overloadOf(list, slots)) : undefined,
    rest: slot(count),
    // A wrapper that we cannot see into may take anything.
    variadic: lists.some((list) => list.at(-1)?.rest) || (!facts && overloads.length === 0 && length === 0),
    required: overloads.length > 0 ? Math.min(...overloads.map(requiredIn)) : facts ? requiredIn(written) : length,
    declared: overloads.length > 0,
  };
}

/** The signature of an operation whose arguments we define ourselves. */
export function fixedSignature(context: SlotContext, ...parameters: [name: string, type: Type][]): Signature {
  const slots = parameters.map(([name, type]) => new Slot(context, name, type, UNKNOWN));
  return {
    slots,
    rest: new Slot(context, '', UNKNOWN, UNKNOWN),
    variadic: false,
    required: slots.length,
    declared: true,
  };
}

function unionOf(types: readonly Type[]): Type {
  if (types.length === 0 || types.some(({ kind }) => kind === 'unknown')) return UNKNOWN;
  return types.length === 1 ? types[0]! : { kind: 'union', of: types };
}
