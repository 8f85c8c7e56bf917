import type { Method } from '../../catalog/method.js';
import type { Sequence } from '../../model/sequence.js';
import type { Violation } from '../blame.js';
import { callOf, memberOf, type OracleContext } from '../context.js';
import { isSameData } from '../data.js';
import type { Oracle } from '../oracle.js';
import { NONSENSE } from './equation.js';

const NEARLY_ALWAYS = { share: 0.85 };

/** A clone looks like its original, and stays as it is when the original changes. */
export const clone: Oracle = {
  kind: 'clone',
  check(execution, context) {
    const { sequence, at } = execution;
    for (const [index, type] of context.objectsOf(execution)) {
      const cloner = memberOf(type, 'clone', 'copy');
      const view = memberOf(type, 'toArray', 'toJSON', 'toString');
      if (cloner?.operation.kind !== 'method' || cloner.signature.required > 0 || !view) continue;
      const changes = sequence[at]!.receiver === index && !context.methodAt(execution, at)?.pure;
      const violation =
        unlike(sequence, index, cloner, view, context) ??
        (changes ? tied(sequence, index, cloner, view, context) : undefined);
      const operation = cloner.operation.id;
      if (violation) return { ...violation, operation, cause: `${operation} ${violation.expected}` };
    }
    return undefined;
  },
};

function unlike(
  sequence: Sequence,
  index: number,
  cloner: Method,
  view: Method,
  context: OracleContext,
): Violation | undefined {
  const copy = sequence.length;
  const execution = context.extend(sequence, callOf(cloner, index), callOf(view, copy), callOf(view, index));
  const [own, original] = execution?.results.slice(-2) ?? [];
  const isSame = execution && isSameData(own, original);
  if (isSame === undefined || NONSENSE.test(String(original))) return undefined;
  if (!context.evidence.breaks(`equal ${cloner.operation.id}`, sequence, isSame, NEARLY_ALWAYS)) return undefined;
  return {
    execution: execution!,
    demand: { kind: 'equal', one: copy + 1, other: copy + 2 },
    expected: 'a clone is like its original',
    actual: `the clone is ${context.show(own)}, and the original ${context.show(original)}`,
    certainty: 0.8,
  };
}

/** Clones the object before the last call, which may change it. Sharing is a bug however often it shows. */
function tied(
  sequence: Sequence,
  index: number,
  cloner: Method,
  view: Method,
  context: OracleContext,
): Violation | undefined {
  const copy = sequence.length - 1;
  const calls = [callOf(cloner, index), callOf(view, copy), sequence[copy]!, callOf(view, copy)];
  const execution = context.extend(sequence.slice(0, -1), ...calls);
  const [before, , after] = execution?.results.slice(-3) ?? [];
  if (!execution || isSameData(before, after) !== false) return undefined;
  return {
    execution,
    demand: { kind: 'equal', one: copy + 3, other: copy + 1 },
    expected: 'a clone stays as it is when its original changes',
    actual: `the clone goes from ${context.show(before)} to ${context.show(after)}`,
    certainty: 0.8,
  };
}
