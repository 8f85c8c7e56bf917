import type { Mutant, Target } from '../../engine/model/layout.js';
import type { Sequence } from '../../engine/model/sequence.js';
import type { Position } from '../../engine/model/source.js';
import type { MutantResults, Opened } from '../../engine/worker/tasks.js';
import type { Report } from '../report/report.js';
import type { Corpus } from '../search/corpus.js';
import { Mailboxes } from '../search/mailboxes.js';
import type { Prepared } from '../search/prepared.js';
import { patienceFor, Quota } from '../search/quota.js';
import type { Schedule } from '../search/schedule.js';
import type { Variation, Worker, WorkerPool } from '../search/worker-pool.js';

const PATIENCE = 120_000;
const MUTATION_STREAM = 100;
const PER_BATCH = 120;
const MINIMISING = { ms: 500, perTriage: 1.3 };

export interface MutationPlan {
  /** The share of the schedule by which to stop, unless minimising will be quick and it is not firm. */
  readonly until: number;
  readonly isFirm?: boolean | undefined;
  /** How many new sequences may be tried against the survivors. */
  readonly sequences: number;
}

interface Seed {
  readonly sequence: Sequence;
  readonly mutate: boolean;
}

export function mutationBuild({ subject }: Prepared): Variation {
  return {
    build: 'mutation',
    firstStream: MUTATION_STREAM,
    enclosingStatements: enclosingStatementsOf(subject.mutants(), subject.targets),
  };
}

/** The build that can make tests of `corpus`: if it has killed mutants, they must be there too. */
export const buildFor = (prepared: Prepared, corpus: Corpus): Variation =>
  corpus.kills.size > 0 ? mutationBuild(prepared) : {};

/** Runs the corpus against the mutants, then searches for inputs that expose the survivors. Says why it stopped. */
export async function killMutants(
  workers: WorkerPool,
  opened: Opened,
  corpus: Corpus,
  schedule: Schedule,
  plan: MutationPlan,
): Promise<Report['ended']> {
  const { length: jobs } = workers.all;
  // A mutant that needs no test passes for killed at no cost, so no job tries it.
  const spared = corpus.known.killed;
  const killed = new Mailboxes(() => [
    ...[...spared].map((mutant) => ({ mutant, cost: 0 })),
    ...[...corpus.kills.values()].map(({ mutant, cost }) => ({ mutant, cost })),
  ]);
  const seeds = new Mailboxes<Seed>(() => corpus.essentials().map((sequence) => ({ sequence, mutate: false })));
  // Every job needs all the essentials to build on, but runs the mutants on its own share only.
  const [essentials, others] = [corpus.essentials(), corpus.others()];
  for (const worker of workers.all) {
    const own = essentials.map((sequence, i) => ({ sequence, mutate: i % jobs === worker.index }));
    seeds.of(worker).splice(0, Number.POSITIVE_INFINITY, ...own);
  }
  const takeIn = (worker: Worker, results: MutantResults | undefined, counted: boolean): boolean => {
    if (!results) return false;
    const news = corpus.add(counted ? results : { ...results, sequences: 0 });
    seeds.post(
      news.map(({ sequence }) => ({ sequence, mutate: false })),
      worker,
    );
    killed.post(
      results.kills.map(({ mutant, cost }) => ({ mutant, cost })),
      worker,
    );
    const gained = corpus.addKills(results.kills) + news.length > 0;
    schedule.report('mutating', corpus);
    return gained;
  };
  const triage = (worker: Worker, queue: Seed[]) => {
    const sequences = queue.splice(0, PER_BATCH);
    return worker.batch('triage', { sequences, killed: killed.of(worker).splice(0) }).then((results) => () => {
      takeIn(worker, results, false);
      queue.unshift(...sequences.slice(results?.taken ?? 1));
    });
  };

  const extras = others.map((sequence) => ({ sequence, mutate: true }));
  const atLoad = opened.infectedByLoading.filter((mutant) => !spared.has(mutant));
  const triageAtLoad = (worker: Worker) => {
    const mutants = atLoad.splice(0, 40);
    return worker.batch('triageAtLoad', { mutants, killed: killed.of(worker).splice(0) }).then((results) => () => {
      takeIn(worker, results, false);
      atLoad.unshift(...mutants.slice(results?.taken ?? 1));
    });
  };
  const quota = new Quota(plan.sequences, jobs, patienceFor(workers.prepared.subject.mutants().length, PATIENCE));
  const finished = new Set<Worker>();
  const seek = (worker: Worker) => {
    const taken = quota.take();
    if (taken === 0) return undefined;
    return worker.batch('seekKills', { killed: killed.of(worker).splice(0) }, taken).then((results) => () => {
      quota.settle(taken, results?.sequences ?? 0, takeIn(worker, results, true));
      if (results?.finished || results?.sequences === 0) finished.add(worker);
    });
  };

  // Mutants of loading and the lesser finds can each take long, so once time is short they take turns with the mutant search.
  const halfway = (performance.now() + schedule.at(plan.until)) / 2;
  let turn = 0;
  const began = performance.now();
  let triageMs = Number.POSITIVE_INFINITY;
  // Minimising runs much the same sequences and mutants as the first triage, so that tells how much time it needs.
  const isOver = () =>
    schedule.isPast(plan.until) &&
    (plan.isFirm ||
      schedule.isInterrupted ||
      performance.now() > schedule.at(1) - MINIMISING.ms - MINIMISING.perTriage * triageMs);
  await workers.work((worker) => {
    if (isOver()) return undefined;
    if (seeds.of(worker).length > 0) return triage(worker, seeds.of(worker));
    if (workers.all.every((one) => seeds.of(one).length === 0))
      triageMs = Math.min(triageMs, performance.now() - began);
    const chores = [
      ...(extras.length > 0 ? [() => triage(worker, extras)] : []),
      ...(atLoad.length > 0 ? [() => triageAtLoad(worker)] : []),
    ];
    const canSeek = !quota.isStale && !finished.has(worker);
    const chore = chores[turn++ % chores.length];
    if (chore && (performance.now() < halfway || !canSeek || turn % 3 > 0)) return chore();
    return (canSeek ? seek(worker) : undefined) ?? chore?.();
  });
  if (schedule.isInterrupted) return 'interrupted';
  return plan.sequences > 0 && quota.isSpent ? 'sequences' : isOver() ? 'budget' : 'exhausted';
}

/** For each mutant, the innermost statement or branch that it stands in; failing that, its function. */
function enclosingStatementsOf(mutants: readonly Mutant[], targets: readonly Target[]): number[] {
  const byFunction = new Map<string, number[]>();
  const keyOf = ({ file, within }: Mutant | Target) => (within < 0 ? file : String(within));
  targets.forEach((target, id) => {
    if (target.kind !== 'statement') return;
    const ids = byFunction.get(keyOf(target));
    if (ids) ids.push(id);
    else byFunction.set(keyOf(target), [id]);
  });
  const isNotAfter = (a: Position, b: Position) => a.line < b.line || (a.line === b.line && a.column <= b.column);
  return mutants.map((mutant) => {
    const holds = (id: number) =>
      isNotAfter(targets[id]!.start, mutant.start) && isNotAfter(mutant.end, targets[id]!.end);
    return byFunction.get(keyOf(mutant))?.findLast(holds) ?? mutant.within;
  });
}
