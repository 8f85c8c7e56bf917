import { isAwaited } from '../../engine/code/uses.js';
import type { Finding } from '../../engine/model/finding.js';
import { referencesOf, without } from '../../engine/model/reindex.js';
import type { Sequence, Statement } from '../../engine/model/sequence.js';
import { isSmall } from '../../engine/oracles/trust/small.js';
import type { Hazard } from '../search/worker-pool.js';

/** What only the watchdog could stop, as no probe sees into it: a pattern that backtracks, or a huge allocation. */
export function findingsOfHazards(hazards: readonly Hazard[]): Finding[] {
  return hazards.flatMap(({ sequence, cause }) => {
    // The time limit of a test cannot stop what runs after an `await`.
    const calls = keeping(sequence, (at) => !isAwaited(sequence[at]!, undefined));
    const isFair = calls.length > 0 && isSmall(calls) && !calls.some(tiesKnot);
    if ((cause !== 'timeout' && cause !== 'memory') || !isFair) return [];
    const actual =
      cause === 'memory' ? 'runs out of memory' : 'does not return from a regular expression or another built-in';
    return [hangOf(calls, actual)];
  });
}

/** The parts of such a finding that may hang by themselves, the shortest first: each call with those that it builds on. */
export function partsOf({ sequence, actual }: Finding): Finding[] {
  const parts = sequence.map((_, end) => {
    const linked = new Set([end]);
    for (const at of linked) {
      for (const earlier of referencesOf(sequence[at]!)) linked.add(earlier);
      for (const [other, { receiver }] of sequence.slice(0, end).entries()) if (receiver === at) linked.add(other);
    }
    return keeping(sequence, (at) => linked.has(at));
  });
  const shorter = parts.filter(({ length }) => length < sequence.length).sort((a, b) => a.length - b.length);
  return shorter.map((calls) => hangOf(calls, actual));
}

function hangOf(sequence: Sequence, actual: string): Finding {
  const operation = sequence.at(-1)!.operation.id;
  return {
    kind: 'hang',
    cause: `hang ${operation}`,
    operation,
    sequence,
    steps: sequence.map(() => ({ type: '', parameters: [] })),
    demand: { kind: 'ends' },
    expected: 'a result, or an error thrown on purpose',
    actual,
    confidence: 0.7,
    cost: sequence.length,
  };
}

function keeping(sequence: Sequence, isKept: (at: number) => boolean): Sequence {
  return sequence.reduceRight((kept, _, at) => (isKept(at) ? kept : without(kept, at)), sequence);
}

/** Whether it may put an object inside itself, which sends any walk round for ever. */
function tiesKnot(statement: Statement): boolean {
  return referencesOf(statement).lastIndexOf(statement.receiver ?? -1) > 0;
}
