import type { Sequence } from '../../../engine/model/sequence.js';
import type { Kill } from '../../../engine/mutation/mutant-search.js';
import type { Findings } from '../../../engine/worker/tasks.js';
import type { Corpus } from '../../search/corpus.js';
import { Mailboxes } from '../../search/mailboxes.js';
import type { Started } from '../../search/started.js';
import type { Worker, WorkerPool } from '../../search/worker-pool.js';
import { canonical } from '../../stored/canonical.js';
import type { Archived } from '../../stored/state/state.js';
import { mutationBuild } from '../3-mutate.js';

const PER_BATCH = 200;

/** Runs `queue` until it is empty or time is up. `takeIn` gets all that is new to the job that ran it. */
export function runStoredSequences(
  workers: WorkerPool,
  queue: Sequence[],
  takeIn: (found: Findings) => void,
  mayGoOn: (worker: Worker) => boolean,
): Promise<void> {
  return workers.work((worker) => {
    if (queue.length === 0 || !mayGoOn(worker)) return undefined;
    const sequences = queue.splice(0, PER_BATCH);
    return worker.batch('runStored', { sequences }).then((found) => () => {
      queue.unshift(...sequences.slice(found?.taken ?? 1));
      if (found) takeIn({ ...found, sequences: 0 });
    });
  });
}

/** Kills again the mutants that `archive` was kept for, with its latest sequences first. */
export async function recallKills(
  started: Started,
  corpus: Corpus,
  archive: readonly Archived[],
  isLate: () => boolean,
): Promise<void> {
  const queue = archive.toSorted((a, b) => b.run - a.run).map(({ sequence }) => sequence);
  if (queue.length === 0 || isLate()) return;
  const summary = ({ mutant, cost }: Kill) => ({ mutant, cost });
  const killed = new Mailboxes(() => [...corpus.kills.values()].map(summary));
  await started.workers.lend(mutationBuild(started.prepared), async (workers, opened) => {
    if (opened?.failures.length !== started.opened.failures.length) return;
    await workers.work((worker) => {
      if (queue.length === 0 || isLate()) return undefined;
      const sequences = queue.splice(0, PER_BATCH);
      return worker.batch('recall', { sequences, killed: killed.of(worker).splice(0) }).then((results) => () => {
        queue.unshift(...sequences.slice(results?.taken ?? 1));
        corpus.addKills(results?.kills ?? []);
        killed.post(results?.kills.map(summary) ?? [], worker);
      });
    });
  });
}

/**
 * Drops the extras that add nothing to the essentials and the simpler extras. Each slice's jobs start from nothing, and
 * hand in the same easy progress again, which in time would crowd out the hard-won. `workers` must not have run anything yet.
 */
export async function siftExtras(workers: WorkerPool, corpus: Corpus, isLate: () => boolean): Promise<void> {
  const extras = corpus.extras.toSorted((a, b) => a.cost - b.cost);
  const queue = [...corpus.essentials(), ...extras.map(({ sequence }) => sequence)];
  const useful = new Set<string>();
  const takeIn = ({ finds }: Findings) => {
    for (const { sequence } of finds) useful.add(canonical(sequence));
  };
  await runStoredSequences(workers, queue, takeIn, ({ index }) => index === 0 && !isLate());
  if (queue.length > 0) return;
  const idle = new Set(extras.filter(({ sequence }) => !useful.delete(canonical(sequence))));
  // Workers may have brought more in the meantime.
  corpus.extras.splice(0, corpus.extras.length, ...corpus.extras.filter((find) => !idle.has(find)));
}
