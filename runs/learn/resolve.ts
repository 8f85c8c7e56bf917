import type { RecordedCall } from '../../engine/model/recorded-call.js';
import type { Sequence } from '../../engine/model/sequence.js';
import type { WorkerPool } from '../search/worker-pool.js';
import { canonical, distinct } from '../stored/canonical.js';

const PER_BATCH = 300;

/** Each call that a user of the package could make, as a sequence with the steps that built its objects. */
export async function resolveCalls(
  workers: WorkerPool,
  calls: readonly RecordedCall[],
  isLate: () => boolean,
): Promise<Sequence[]> {
  const queue = [...calls];
  const sequences: Sequence[] = [];
  // One job does them all, since it remembers how each object was made.
  await workers.work((worker) => {
    if (worker.index > 0 || queue.length === 0 || isLate()) return undefined;
    const batch = queue.splice(0, PER_BATCH);
    return worker.batch('resolveCalls', { calls: batch }).then((result) => () => {
      sequences.push(...(result?.sequences ?? []));
      queue.unshift(...batch.slice(result?.taken ?? 1));
    });
  });
  return distinct(sequences, canonical);
}
