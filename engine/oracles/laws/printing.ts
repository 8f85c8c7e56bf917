import { messageOf } from '../../search/obstacles.js';
import { callOf, memberOf } from '../context.js';
import type { Oracle } from '../oracle.js';

const NEARLY_ALWAYS = { share: 0.9 };

/** `toString` and `toJSON` do not throw: templates, loggers and `JSON.stringify` call them unasked. */
export const printing: Oracle = {
  kind: 'printing',
  check(judged, context) {
    const { sequence } = judged;
    for (const [index, type] of context.objectsOf(judged)) {
      for (const method of [memberOf(type, 'toString'), memberOf(type, 'toJSON')]) {
        const execution = method?.operation.kind === 'method' && context.run([...sequence, callOf(method, index)]);
        if (!execution || execution.at < sequence.length) continue;
        // The other oracles have seen a run that tripped or did not end.
        const refuses = execution.ended === 'threw' && context.search.world.probes.isDeliberate(execution.error);
        const operation = method.operation.id;
        if (!context.evidence.breaks(`prints ${operation}`, sequence, !refuses, NEARLY_ALWAYS)) continue;
        return {
          execution,
          operation,
          cause: operation,
          demand: { kind: 'answers', not: [] },
          expected: 'every object can be printed',
          actual: `throws ${messageOf(execution.error)}`,
          certainty: 0.6,
        };
      }
    }
    return undefined;
  },
};
