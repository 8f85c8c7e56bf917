import { groupBy } from '../../../engine/group-by.js';
import type { Survey } from '../../../engine/worker/tasks.js';
import { NO_TURN } from '../../report/own-tests.js';
import type { Report } from '../../report/report.js';
import type { Corpus } from '../../search/corpus.js';
import type { Started } from '../../search/started.js';
import type { Suite } from '../suite.js';
import { unreachedFunctions } from './unreached.js';

/** What no written test calls, each with the reason: operations, whole modules, React's parts and inner functions. */
export function untestedOf(
  started: Started,
  survey: Survey | undefined,
  suite: Suite,
  corpus: Corpus,
): Report['untested'] {
  const operations = survey?.operations ?? [];
  const called = new Set(
    [...suite.covered.keys()].flatMap(({ sequence }) => sequence.map(({ operation }) => operation.id)),
  );
  const dropped = new Map(
    [...suite.dropped].map(([{ sequence, focus }, cause]) => [sequence[focus]!.operation.id, cause]),
  );
  const theirs = suite.gaps?.own.covered ?? new Set<number>();
  const reasonFor = ({ id, fn, calls, obstacle }: Survey['operations'][number]): string | undefined => {
    if (called.has(id) || theirs.has(fn)) return undefined;
    if (dropped.has(id)) return `its test was left out: ${dropped.get(id)?.replace(/\.$/, '')}`;
    if (corpus.uses.has(id)) return 'it was called, but no test with a result to check was made of that';
    return obstacle ?? (calls === 0 ? NO_TURN : 'no call of it gave anything to assert');
  };
  const ofModules = [...groupBy(operations, ({ file }) => file)].flatMap(([file, own]) => {
    if (own.length > 1 && own.every((operation) => reasonFor(operation) === NO_TURN))
      return { operation: file, reason: 'the budget ended before any operation of the module had a turn' };
    return own.flatMap((operation) => {
      const reason = reasonFor(operation);
      return reason === undefined ? [] : { operation: operation.id, reason };
    });
  });
  const skipped = started.prepared.react.map(({ name, kind }) => ({
    operation: name,
    reason: `skipped: a React ${kind} works only while it is rendered`,
  }));
  const reached = new Set([...started.opened.coveredByLoading, ...theirs, ...[...suite.covered.values()].flat()]);
  return [...ofModules, ...skipped, ...unreachedFunctions(started, reached, new Set(operations.map(({ fn }) => fn)))];
}
