import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import type { TestCase } from '../model/test-case.js';
import { allowanceAfter, type Examiner } from '../observe/examiner.js';
import type { Search } from '../search/search.js';
import type { MutantGoal, MutantRunner } from './mutant-runner.js';

/** Tells which mutants a fixed set of tests kills. */
export function graderOf(
  search: Search,
  examiner: Examiner,
  runner: MutantRunner,
  tests: readonly TestCase[],
): (goal: MutantGoal) => boolean {
  const { probes } = search.world;
  const runs = tests.map((test) => {
    examiner.failures(test, LONG_ALLOWANCE, true);
    return {
      test,
      allowance: allowanceAfter(probes.steps),
      infected: new Set(probes.infected.subarray(0, probes.infectedCount)),
    };
  });
  const atLoad = new Set(search.runner.loading.infected);
  return (goal) =>
    runs.some(({ test, allowance, infected }) => {
      // A mutant that loading does not reach, such as one of a pattern, shows only where the probes saw it.
      if (!(goal.atLoad && atLoad.has(goal.mutant)) && !infected.has(goal.mutant)) return false;
      return !search.runner.hazards.forbids(test.sequence) && runner.failures(test, allowance, goal).length > 0;
    });
}
