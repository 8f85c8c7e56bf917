import type { Sequence } from '../model/sequence.js';
import { isNode, type Value } from '../model/value.js';

/** The arguments that are objects of the test's own making, or lists of such. They may have only what the call needs. */
export function standInsOf(sequence: Sequence): Value[] {
  const isStandIn = (value: Value): boolean => {
    if (!isNode(value)) return false;
    if (value.kind === 'array') return value.items.some(isStandIn);
    const source = value.kind === 'ref' ? sequence[value.index] : undefined;
    return value.kind === 'object' || (source?.operation.kind === 'value' && isStandIn(source.args[0]));
  };
  return sequence.flatMap(({ operation, args }) => (operation.kind === 'value' ? [] : args.filter(isStandIn)));
}
