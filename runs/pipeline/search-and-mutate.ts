import type { Survey } from '../../engine/worker/tasks.js';
import { LawAttack } from '../findings/attack.js';
import type { Report } from '../report/report.js';
import type { Corpus } from '../search/corpus.js';
import type { Schedule } from '../search/schedule.js';
import type { Started } from '../search/started.js';
import type { WorkerPool } from '../search/worker-pool.js';
import { type SearchPlan, searchForCoverage } from './2-search.js';
import { killMutants, mutationBuild } from './3-mutate.js';

export interface SearchAndMutatePlan {
  readonly search: SearchPlan;
  /** The share of the schedule by which to be done with so many mutants. Without it, they are left out. */
  readonly mutateUntil?: ((mutants: number) => number) | undefined;
  /** The mutant search stops at `mutateUntil` even if minimising looks quick. */
  readonly isFirm?: boolean;
  /** For both phases together. */
  readonly sequences: number;
}

export interface Searched {
  readonly ended: Report['ended'];
  /** What the jobs of the search say of the operations. */
  readonly survey: Survey | undefined;
  /** The jobs of the mutation build, if it was used. They stop with `workers`. */
  readonly mutating?: WorkerPool;
}

/** Searches on from `corpus` and adds to it, for coverage, against the laws and against the mutants. */
export async function searchAndMutate(
  { workers, opened }: Pick<Started, 'workers' | 'opened'>,
  corpus: Corpus,
  schedule: Schedule,
  plan: SearchAndMutatePlan,
): Promise<Searched> {
  const before = corpus.counts.sequences;
  const ended = await searchForCoverage(workers, corpus, schedule, plan.search);
  const survey = await workers.ask('survey', {}, 2000);
  const attack = new LawAttack(workers, corpus, schedule);
  if (!plan.mutateUntil || schedule.isPast(1)) {
    await attack.afterSearch();
    return { ended, survey };
  }

  const { setup, subject } = workers.prepared;
  const mutating = workers.derive(mutationBuild(workers.prepared));
  const [loaded] = await Promise.all([mutating.open(), attack.afterSearch()]);
  if (loaded?.failures.length !== opened.failures.length) return { ended, survey };
  // A strategy that stands for a paper does all the searching itself: its sequences are only graded by the mutants.
  const isAuto = setup.strategy === 'auto';
  const until = plan.mutateUntil(subject.mutants().length);
  const stopped = await killMutants(mutating, loaded, corpus, schedule, {
    isFirm: plan.isFirm,
    until,
    sequences: isAuto ? Math.max(0, plan.sequences - (corpus.counts.sequences - before)) : 0,
  });
  await attack.atLast(until);
  return { ended: isAuto && stopped !== 'exhausted' ? stopped : ended, survey, mutating };
}
