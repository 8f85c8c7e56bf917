import type { Type } from '../../model/type.js';
import type { Primitive } from '../../model/value.js';
import type { Oracle } from '../oracle.js';

const PRIMITIVES = new Set(['number', 'string', 'boolean', 'bigint', 'symbol', 'undefined', 'null']);
const USUALLY = { share: 0.5 };

/** A primitive result is of a declared type. Objects are let pass, since declarations describe them loosely. */
export const declaredType: Oracle = {
  kind: 'wrong type',
  check(execution, context) {
    const { sequence, at, results } = execution;
    const method = context.methodAt(execution, at);
    const { repeat, held, operation, args } = sequence[at]!;
    if (!method || repeat || held || execution.waits?.has(at) || !/^(call|method|get)$/.test(operation.kind))
      return undefined;
    const result = results[at];
    const own = result === null ? 'null' : typeof result;
    const declared = method.declaration?.overloads.map(({ returns }) => returns);
    const kinds = new Set((declared ?? [method.facts?.returns]).flatMap(kindsOf));
    // `void` promises nothing about what is returned.
    if (kinds.has('unknown') || (kinds.size === 1 && kinds.has('undefined'))) return undefined;
    // Where null or undefined is the way to say that a text cannot be read, NaN is one that slipped through.
    const signals = kinds.has('number') && kinds.has('null') && args.length === 1 && typeof args[0] === 'string';
    const isStrayNaN = signals && Number.isNaN(result);
    const fits = !isStrayNaN && (!declared || kinds.has(own) || !PRIMITIVES.has(own));
    if (
      !(declared || signals) ||
      !context.evidence.breaks(`returns ${operation.id}`, sequence, fits, signals ? { share: 0 } : USUALLY)
    )
      return undefined;
    // What comes back as it was put in says more of the input than of the code.
    if (!isStrayNaN && execution.inputs.some((given) => given.includes(result))) return undefined;
    const isMissing = result === undefined || result === null;
    return {
      execution,
      operation: operation.id,
      cause: operation.id,
      demand: isStrayNaN ? { kind: 'answers', not: [Number.NaN] } : { kind: 'not-typed', at, type: own },
      expected: isStrayNaN ? 'a number, or null' : `a result of the declared type (${[...kinds].join(' | ')})`,
      actual: `returns ${context.show(result as Primitive)}`,
      // Declarations that were written without strict null checks leave these out as a matter of course.
      certainty: isMissing ? 0.55 : 0.65,
    };
  },
};

function kindsOf(type: Type | undefined): string[] {
  if (!type || type.kind === 'named' || (type.kind === 'object' && type.fields.length === 0)) return ['unknown'];
  if (type.kind === 'union') return type.of.flatMap(kindsOf);
  if (type.kind === 'literal') return [type.value === null ? 'null' : typeof type.value];
  return [type.kind === 'instance' || type.kind === 'builtin' ? type.name : type.kind];
}
