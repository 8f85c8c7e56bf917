import { isPlainObject } from '../../execute/exports.js';
import type { Operation } from '../../model/operation.js';
import { isNode } from '../../model/value.js';
import { PLANTED } from '../faults/pollution.js';
import type { Oracle } from '../oracle.js';
import { callAt } from './equation.js';

const READ_PLANTED: Operation = { kind: 'get', key: PLANTED, id: `(${PLANTED})`, owner: '' };

/** Neither a text nor parsed data chooses the prototype of the object that it is parsed or merged into. */
export const inheritance: Oracle = {
  kind: 'pollution',
  check(judged, context) {
    const { sequence, at, results } = judged;
    const result = results[at];
    const { args } = sequence[at]!;
    const isMerged = args.length > 1 && args.every((arg) => isNode(arg) && arg.kind === 'object');
    if (typeof result !== 'object' || result === null || (typeof args[0] !== 'string' && !isMerged)) return undefined;
    const prototype: unknown = Object.getPrototypeOf(result);
    const isChosen = prototype !== Object.prototype && isPlainObject(prototype) && Object.hasOwn(prototype, PLANTED);
    const id = isChosen ? callAt(judged, context)?.operation.id : undefined;
    const execution = id && context.extend(sequence, { operation: READ_PLANTED, receiver: at, args: [] });
    if (!execution) return undefined;
    return {
      execution,
      operation: id,
      cause: `${id} result`,
      demand: { kind: 'is', at: at + 1, value: undefined },
      expected: 'the result inherits nothing from the input',
      actual: `the input sets the prototype of the result, which then inherits ${PLANTED}`,
      certainty: 0.8,
    };
  },
};
