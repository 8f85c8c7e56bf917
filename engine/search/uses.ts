import { focusOf } from '../model/reindex.js';
import { answerOf, useOf } from '../model/use.js';
import { setsVariables } from '../model/variables.js';
import { Oddness } from '../slots/slot.js';
import type { Attempt, Search } from './search.js';

/** Archives a sound attempt if it is the simplest for a way of using its operation that deserves a test, and says so. */
export function isSimplestUse(
  { catalog, archive, news }: Search,
  { execution, cost, oddness, entry }: Attempt,
): boolean {
  if (execution.ended !== 'returned' || setsVariables(execution.sequence)) return false;
  const { sequence, results, at } = execution;
  const { id } = sequence[focusOf(sequence)]!.operation;
  if (catalog.pool.get(id)?.foreign) return false;
  const answer = answerOf(results[at], sequence);
  if (answer === 'false' && oddness > 0) return false;
  // That junk gets another answer than proper input does is no reason for a test.
  if (
    oddness >= Oddness.unsupported &&
    archive.byOperation.has(useOf(sequence, answer === 'something' ? 'nothing' : 'something'))
  )
    return false;
  // A route that gives a new status has got further, even if it has covered nothing new.
  if (typeof answer === 'number' && !archive.byOperation.has(useOf(sequence, answer))) news.push(entry());
  return archive.considerUse(useOf(sequence, answer), cost, entry);
}
