import type { Difference } from '../../engine/minimise/recheck.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { WorkerPool } from './worker-pool.js';

/** How each of `tests`, which passed once, fails on the subject as it is now. Those that still pass have no entry. */
export async function recheckTests(
  workers: WorkerPool,
  tests: readonly TestCase[],
): Promise<Map<TestCase, Difference>> {
  const differences = new Map<TestCase, Difference>();
  const queue = [...tests];
  await workers.work((worker) => {
    const batch = queue.splice(0, 100);
    if (batch.length === 0) return undefined;
    return worker.batch('recheck', { tests: batch }).then((result) => () => {
      for (const [i, difference] of result?.differences.entries() ?? [])
        if (difference) differences.set(batch[i]!, difference);
      queue.unshift(...batch.slice(result?.differences.length ?? 0));
    });
  });
  return new Map(tests.flatMap((test) => (differences.has(test) ? [[test, differences.get(test)!] as const] : [])));
}
