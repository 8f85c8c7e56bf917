import type { TestCase } from '../../engine/model/test-case.js';
import type { MutantGoal } from '../../engine/mutation/mutant-runner.js';
import type { WorkerPool } from './worker-pool.js';

/** Whether the tests kill each of the mutants, as far as there is time to find out. */
export async function gradeTests(
  workers: WorkerPool,
  tests: readonly TestCase[],
  goals: readonly MutantGoal[],
  isLate: () => boolean,
): Promise<Map<number, boolean>> {
  if (tests.length === 0) return new Map(goals.map(({ mutant }) => [mutant, false]));
  const verdicts = new Map<number, boolean>();
  const queue = goals.map(({ mutant, atLoad }) => ({ mutant, atLoad }));
  await workers.work((worker) => {
    const batch = isLate() ? [] : queue.splice(0, 400);
    if (batch.length === 0) return undefined;
    return worker.batch('grade', { tests, goals: batch }).then((result) => () => {
      for (const [i, isKilled] of result?.killed.entries() ?? []) verdicts.set(batch[i]!.mutant, isKilled);
      queue.unshift(...batch.slice(result?.killed.length ?? 1));
    });
  });
  return verdicts;
}
