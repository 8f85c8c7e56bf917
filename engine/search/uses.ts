import { slotAt } from '../catalog/method.js';
import { givesNothing } from '../execute/execution.js';
import { focusOf } from '../model/reindex.js';
import { oddPositionOf, useOf } from '../model/use.js';
import { setsVariables } from '../model/variables.js';
import type { Attempt, Search } from './search.js';

/** Archives a sound attempt if it is the simplest for a way of using its operation that deserves a test, and says so. */
export function isSimplestUse({ catalog, archive }: Search, { execution, cost, oddness, entry }: Attempt): boolean {
  if (execution.ended !== 'returned' || setsVariables(execution.sequence)) return false;
  const { sequence } = execution;
  const { operation, args } = sequence[focusOf(sequence)]!;
  const method = catalog.pool.get(operation.id);
  if (method?.foreign) return false;
  const nothing = givesNothing(execution);
  const position = oddPositionOf(args);
  if (position >= 0) {
    if (!method || oddness > 0 || (nothing && method.gives)) return false;
    // An open slot only holds its value, so one number is as good as another there.
    if (slotAt(method.signature, position).open) return false;
  }
  return archive.considerUse(useOf(sequence, nothing), cost, entry);
}
