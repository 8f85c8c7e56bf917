import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { focusOf } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import type { Search } from '../search/search.js';

/** The outcomes of the conditions that the call under test always decided one way, in the order in which it met them. */
export function decisionsOf({ runner, world: { probes }, archive: { targets } }: Search, sequence: Sequence): number[] {
  const countsOf = (statements: Sequence): Map<number, number> => {
    if (statements.length === 0) return new Map();
    runner.run(statements, LONG_ALLOWANCE);
    return new Map(Array.from(probes.touched.subarray(0, probes.touchedCount), (id) => [id, probes.counts[id]!]));
  };
  const [before, after] = [countsOf(sequence.slice(0, focusOf(sequence))), countsOf(sequence)];
  const isMet = (id: number) => (after.get(id) ?? 0) > (before.get(id) ?? 0);
  return [...after.keys()].filter(
    (id) => targets[id]!.kind === 'condition' && isMet(id) && !isMet(targets[id]!.opposite!),
  );
}
