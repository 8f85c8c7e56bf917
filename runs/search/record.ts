import type { MinimisedTest } from '../../engine/minimise/test-builder.js';
import type { Sequence } from '../../engine/model/sequence.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { recheckTests } from './recheck.js';
import type { WorkerPool } from './worker-pool.js';

const PER_BATCH = 100;

/** What each of `sequences` gives, as a test, unshrunk. Those that cannot be tests are left out. */
export async function recordResults(
  workers: WorkerPool,
  sequences: readonly Sequence[],
  isLate: () => boolean = () => false,
): Promise<MinimisedTest[]> {
  const queue = [...sequences];
  const recorded: MinimisedTest[] = [];
  await workers.work((worker) => {
    const batch = isLate() ? [] : queue.splice(0, PER_BATCH);
    if (batch.length === 0) return undefined;
    const assignments = batch.map((sequence) => ({ sequence, targets: [], mutants: [] }));
    return worker.batch('buildTest', { assignments, tries: 0 }).then((result) => () => {
      recorded.push(...(result?.minimised.filter((one) => one !== undefined) ?? []));
      queue.unshift(...batch.slice(result?.minimised.length ?? 1));
    });
  });
  return recorded;
}

/** Those of `tests` that pass when they are run again. Only they can show that something else has changed. */
export async function repeatable(workers: WorkerPool, tests: readonly TestCase[]): Promise<TestCase[]> {
  const failing = await recheckTests(workers, tests);
  return tests.filter((test) => !failing.has(test));
}
