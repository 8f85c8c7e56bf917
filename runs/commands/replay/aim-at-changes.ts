import { groupBy } from '../../../engine/group-by.js';
import type { Sequence } from '../../../engine/model/sequence.js';
import type { ChangedCode, Observed } from '../../../engine/recorded/aim.js';
import { operationOf } from '../../changes/causes.js';
import { Quota } from '../../search/quota.js';
import { recheckTests } from '../../search/recheck.js';
import type { WorkerPool } from '../../search/worker-pool.js';

const SEEDS_PER_BATCH = 200;
/** The calls on which the versions agree only help to lay the blame, so a sample will do. */
const MOST_KEPT = { agreeing: 600, differing: 1200 };

export interface Aiming {
  readonly changed: ChangedCode;
  readonly seeds: readonly Sequence[];
  readonly sequences: number;
  /** When to stop searching, and when to give up even on the seeds. */
  isLate(): boolean;
  isOver(): boolean;
  strangeness(observed: Observed): number;
}

export interface Aimed {
  /** The least strange of those on which the versions seemed to differ, and some of the others. */
  readonly observed: readonly Observed[];
  /** How many ran on both versions, and the changed targets that they ran. */
  readonly calls: number;
  readonly reached: ReadonlySet<number>;
}

/** Has `own` search around its changed code, and runs each batch of what it observes on the `other` version. */
export async function aimAtChanges(own: WorkerPool, other: WorkerPool, aiming: Aiming): Promise<Aimed> {
  const { changed, seeds, isLate, strangeness } = aiming;
  const quota = new Quota(aiming.sequences, own.all.length, Number.POSITIVE_INFINITY);
  const reached = new Set<number>();
  const agreeing: Observed[] = [];
  let differing: { one: Observed; rank: number }[] = [];
  let calls = 0;
  const unseen = [...seeds];
  const hasChanges = changed.targets.length > 0;

  // A job does one thing at a time, so the versions take turns.
  for (let isIdle = false; !isIdle && (unseen.length > 0 ? !aiming.isOver() : hasChanges && !isLate()); ) {
    const round = await Promise.all(
      own.all.map(async (worker) => {
        const batch = unseen.splice(0, SEEDS_PER_BATCH);
        const taken = batch.length > 0 ? undefined : quota.take();
        const result = taken === 0 ? undefined : await worker.batch('aim', { changed, seeds: batch }, taken);
        return { batch, taken, result, isSpent: worker.isSpent };
      }),
    );
    for (const { batch, taken, result } of round) {
      unseen.unshift(...batch.slice(result?.taken ?? 1));
      if (taken) quota.settle(taken, result?.sequences ?? 0, false);
    }
    isIdle = round.every(
      ({ batch, taken, result, isSpent }) => isSpent || taken === 0 || (batch.length === 0 && result?.sequences === 0),
    );
    const observed = round.flatMap(({ result }) => result?.observed ?? []);
    const differences = await recheckTests(
      other,
      observed.map(({ test }) => test),
    );
    calls += observed.length;
    for (const one of observed) {
      if (differences.has(one.test)) differing.push({ one, rank: strangeness(one) });
      else if (agreeing.length < MOST_KEPT.agreeing && one.reached.length > 0) agreeing.push(one);
      for (const id of one.reached) reached.add(id);
    }
    if (differing.length > 2 * MOST_KEPT.differing) differing = leastStrange(differing);
  }
  return { observed: [...leastStrange(differing).map(({ one }) => one), ...agreeing], calls, reached };
}

/** Each operation keeps its share, so that one change that shows everywhere does not crowd out another. */
function leastStrange<T extends { one: Observed; rank: number }>(all: readonly T[]): T[] {
  const groups = groupBy(all, ({ one: { test, reached } }) => `${operationOf(test)} ${reached}`);
  const share = Math.ceil(MOST_KEPT.differing / groups.size);
  return [...groups.values()].flatMap((own) => own.sort((a, b) => a.rank - b.rank).slice(0, share));
}
