import type { Difference } from '../../../engine/minimise/recheck.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { isPassingFault } from '../../changes/passing-faults.js';
import type { Settings } from '../../config/settings.js';
import type { Change } from '../../report/report.js';
import { recheckTests } from '../../search/recheck.js';
import type { Started } from '../../search/started.js';
import { readSuite, type StoredSuite } from '../../suite/read.js';
import { resolveConflicts } from '../../suite/repair/conflicts.js';
import { moveModules } from '../../suite/repair/moved-modules.js';
import { adviceOn, setSecretsAside } from '../prepare/old-secrets.js';
import { movedModules } from './moved-modules.js';

/** The stored suite, held against the code as it is now. */
export interface Review {
  readonly stored: StoredSuite;
  /** The stored tests that no longer pass. */
  readonly differences: ReadonlyMap<TestCase, Difference>;
  /** Those of them that are to be rewritten or removed. */
  readonly outdated: ReadonlySet<TestCase>;
  /** The stored tests that hold a secret, and have to go. */
  readonly revealing: StoredSuite['tests'];
  /** The files that could not run until their imports were repaired. */
  readonly repaired: readonly Change[];
}

/** Repairs what merges and moves have done to the suite, and runs its tests. */
export async function reviewSuite(
  started: Started,
  { update }: Settings,
  note: (message: string) => void,
): Promise<Review> {
  const { prepared, workers, opened } = started;
  const { project, subject } = prepared;
  let found = await readSuite(project);
  const moves = await movedModules(started, found);
  const repointed = moves.size > 0 ? await moveModules(project, moves) : [];
  if (moves.size > 0) found = await readSuite(project);
  const resolved = await resolveConflicts(project, found);
  if (resolved.length > 0) found = await readSuite(project);
  for (const [from, to] of moves) note(`The tests of ${from} follow it to ${to}.`);
  for (const file of resolved) note(`Resolved the merge conflict in ${file}.`);

  const rechecked = await recheckTests(
    workers,
    found.tests.map(({ test }) => test),
  );
  const { stored, differences, revealing } = setSecretsAside(subject, found, rechecked);
  if (revealing.length > 0) note(adviceOn(revealing));
  // Neither side of a merge knew the merged code.
  const merged = new Set(
    stored.files.flatMap(({ record }) => (resolved.includes(record.file) ? record.tests.map(({ test }) => test) : [])),
  );
  const edited = new Set(stored.tests.flatMap(({ test, edited }) => (edited ? test : [])));
  const due = [...differences].filter(([test]) => (update || merged.has(test)) && !edited.has(test));
  const outdated = due.filter(([test, difference]) => !isPassingFault(test, difference, opened.failures));
  if (outdated.length < due.length) note('The tests of code that does not load are kept as they are.');
  const repaired = repointed.map((file) => ({
    operation: file,
    call: '',
    before: 'passes',
    now: 'imports a module that has moved, and has been given its new path',
  }));
  return { stored, differences, outdated: new Set(outdated.map(([test]) => test)), revealing, repaired };
}
