import type { Finding } from '../../engine/model/finding.js';
import { isSmall } from '../../engine/oracles/trust/small.js';
import type { Hazard } from '../search/worker-pool.js';

/** What only the watchdog could stop, as no probe sees into it: a pattern that backtracks, or a huge allocation. */
export function findingsOfHazards(hazards: readonly Hazard[]): Finding[] {
  return hazards.flatMap(({ sequence, cause }): Finding[] => {
    const operation = sequence.at(-1)?.operation.id;
    if (operation === undefined || (cause !== 'timeout' && cause !== 'memory') || !isSmall(sequence)) return [];
    return [
      {
        kind: 'hang',
        cause: `hang ${operation}`,
        operation,
        sequence,
        steps: sequence.map(() => ({ type: '', parameters: [] })),
        demand: { kind: 'ends' },
        expected: 'a result, or an error thrown on purpose',
        actual:
          cause === 'memory' ? 'runs out of memory' : 'does not return from a regular expression or another built-in',
        confidence: 0.7,
        cost: sequence.length,
      },
    ];
  });
}
