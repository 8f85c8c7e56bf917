import { focusOf } from '../../engine/model/reindex.js';
import type { Corpus } from '../search/corpus.js';
import type { Unit } from './fingerprints.js';

/** The operations by which `corpus` gets into the changed functions. */
export function operationsReaching({ best, uses, targets }: Corpus, changed: readonly Unit[]): string[] {
  const functions = new Set(changed.flatMap(({ target }) => target ?? []));
  const ids = [...best]
    .filter(([id]) => functions.has(id) || functions.has(targets[id]!.within))
    .map(([, { sequence }]) => sequence[focusOf(sequence)]!.operation.id);
  // Only operations that are under test have uses, so this never widens what the user chose.
  return [...new Set(ids)].filter((id) => uses.has(id));
}
