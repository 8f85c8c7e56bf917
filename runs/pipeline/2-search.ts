import type { Sequence } from '../../engine/model/sequence.js';
import type { Report } from '../report/report.js';
import type { Corpus } from '../search/corpus.js';
import { Mailboxes } from '../search/mailboxes.js';
import { patienceFor, Quota } from '../search/quota.js';
import type { Schedule } from '../search/schedule.js';
import type { Worker, WorkerPool } from '../search/worker-pool.js';

const PATIENCE = 150_000;
const PATIENCE_WHEN_COMPLETE = 20_000;
const FINDS_PER_BATCH = 300;
const MOST_IDLE_BATCHES = 20;

export interface SearchPlan {
  /** Shares of the schedule: when to stop if no branches are being gained, if some are, and if many are. */
  readonly atLeast?: number;
  readonly until: number;
  readonly atMost: number;
  /** However late it is, the search gets this long, and one batch. */
  readonly leastMs?: number;
  readonly sequences: number;
  /** Whether to stop once nothing more is being gained. */
  readonly stopsEarly: boolean;
  /** Sequences to start from. */
  readonly seeds: readonly Sequence[];
}

/** Runs the strategy in every job, passing what one finds to the others, and says why it stopped. */
export async function searchForCoverage(
  workers: WorkerPool,
  corpus: Corpus,
  schedule: Schedule,
  plan: SearchPlan,
): Promise<Report['ended']> {
  const mail = new Mailboxes<Sequence>(() => [...plan.seeds, ...corpus.essentials()]);
  const quota = new Quota(plan.sequences, workers.all.length, PATIENCE);
  const whenComplete = patienceFor(corpus.targets.length, PATIENCE_WHEN_COMPLETE);
  const idle = new Map<Worker, number>();
  const isExhausted = () => plan.stopsEarly && (quota.isStale || (corpus.isComplete && quota.used > whenComplete));
  const began = performance.now();
  let lastGain = began;
  // The mutant search goes on covering, so a search that has levelled out hands over to it.
  const hasLevelledOut = () =>
    schedule.isPast(plan.atLeast ?? plan.until) && performance.now() - lastGain > 0.3 * (lastGain - began);
  const isOutOfTime = () =>
    (schedule.isInterrupted || (idle.size > 0 && performance.now() - began >= (plan.leastMs ?? 0))) &&
    (schedule.isPast(plan.atMost) ||
      hasLevelledOut() ||
      (schedule.isPast(plan.until) && !isClimbing(schedule, corpus)));

  await workers.work((worker) => {
    if (isOutOfTime() || isExhausted() || (idle.get(worker) ?? 0) >= MOST_IDLE_BATCHES) return undefined;
    const taken = quota.take();
    if (taken === 0) return undefined;
    const finds = mail.of(worker).splice(0, FINDS_PER_BATCH);
    return worker.batch('search', { finds }, taken).then((found) => () => {
      // Routes share their branches, so a new status of one is a gain too.
      const gains = () => corpus.counts.branches + corpus.uses.size;
      const before = gains();
      const news = found ? corpus.add(found) : [];
      if (gains() > before) lastGain = performance.now();
      quota.settle(taken, found?.sequences ?? 0, news.length > 0);
      mail.of(worker).unshift(...finds.slice(found?.taken ?? 0));
      mail.post(
        news.map(({ sequence }) => sequence),
        worker,
      );
      const isIdle = found?.sequences === 0 && found.taken === 0;
      idle.set(worker, found?.finished ? MOST_IDLE_BATCHES : isIdle ? (idle.get(worker) ?? 0) + 1 : 0);
      schedule.report('searching', corpus);
    });
  });
  if (schedule.isInterrupted) return 'interrupted';
  return quota.isSpent ? 'sequences' : isOutOfTime() && !isExhausted() ? 'budget' : 'exhausted';
}

/** Whether the last tenth of the time brought at least one branch in two hundred. */
function isClimbing({ timeline, workMs }: Schedule, { counts, branchTotal }: Corpus): boolean {
  const latest = timeline.at(-1);
  const earlier = timeline.findLast(({ seconds }) => latest && seconds < latest.seconds - workMs / 10_000);
  const isRecent = latest !== undefined && latest.sequences > 0.9 * counts.sequences;
  return isRecent && counts.branches - (earlier?.branches ?? 0) > Math.max(2, branchTotal / 200);
}
