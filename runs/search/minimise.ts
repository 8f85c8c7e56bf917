import type { Achieved } from '../../engine/minimise/achieved.js';
import type { Assignment, MinimisedTest } from '../../engine/minimise/test-builder.js';
import { withConditions } from './conditions.js';
import type { Corpus } from './corpus.js';
import type { Schedule } from './schedule.js';
import type { WorkerPool } from './worker-pool.js';

const MOST_TRIES = 200;
/** Sparing tests has the time that is left, within these bounds. */
const SPARING = { leastMs: 600, mostMs: 2500, stepsPerMs: 1500 };
const PER_BATCH = 10;

/**
 * Makes tests of the corpus, the simplest first, each shrunk to what the ones before it left undone. As time runs out
 * it shrinks less, and at last not at all.
 */
export async function minimiseTests(
  workers: WorkerPool,
  corpus: Corpus,
  schedule: Schedule,
  achieved: Achieved,
  queue: Assignment[] = corpus.assignments(),
): Promise<MinimisedTest[]> {
  const tests: MinimisedTest[] = [];
  const covered = [...achieved.targets, ...corpus.known.covered, ...corpus.coveredByLoading];
  const interruptedUntil = performance.now() + 1500;
  // A subject that is slow to load may have used up the time, and there is still a suite to make.
  const end = Math.max(schedule.at(1), performance.now());
  const deadline = () => (schedule.isInterrupted ? Math.min(interruptedUntil, end) : end);
  let tries = MOST_TRIES;
  let pace = { since: performance.now(), left: queue.length };

  await workers.work((worker) => {
    const isLate = performance.now() > deadline();
    if (performance.now() > deadline() + 700) return undefined;
    const assignments: Assignment[] = [];
    while (queue.length > 0 && assignments.length < (isLate || tries === 0 ? 5 * PER_BATCH : PER_BATCH)) {
      const next = queue.shift()!;
      const rest = achieved.rest(next);
      if (rest) assignments.push(rest);
    }
    if (assignments.length === 0) return undefined;
    const wanted = [...corpus.kills.keys()].filter((mutant) => !achieved.mutants.has(mutant));
    return worker.batch('buildTest', { assignments, wanted, tries: isLate ? 0 : tries }).then((result) => () => {
      queue.unshift(...assignments.slice(result?.minimised.length ?? 1));
      for (const minimised of result?.minimised ?? [])
        if (minimised && achieved.addTest(minimised)) tests.push(minimised);
      schedule.report('minimising', corpus);

      const now = performance.now();
      if (schedule.counted || now - pace.since < 100) return;
      const needed = ((now - pace.since) / Math.max(1, pace.left - queue.length)) * queue.length;
      const room = Math.min(2, Math.max(0, deadline() - now) / (needed + 1));
      tries = Math.min(MOST_TRIES, Math.floor(room > 1.2 ? (tries + 4) * room : tries * room * room));
      pace = { since: now, left: queue.length };
      // If some are not reached in time, it should not be those that the coverage rests on.
      if (tries === 0) queue.sort((a, b) => Number(b.targets.length > 0) - Number(a.targets.length > 0));
    });
  });
  const ms = schedule.counted
    ? SPARING.mostMs
    : Math.min(SPARING.mostMs, Math.max(SPARING.leastMs, end - performance.now()));
  const input = { tests, covered, effort: ms * SPARING.stepsPerMs };
  const spared =
    tests.length < 2 || schedule.isInterrupted
      ? tests
      : await workers.ask('spare', input, ms * (schedule.counted ? 10 : 3));
  return withConditions(spared ?? tests, workers.prepared.subject);
}
