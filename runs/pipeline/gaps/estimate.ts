import { evenSample } from '../../search/even-sample.js';
import { gradeTests } from '../../search/grade.js';
import type { OwnTests } from '../../search/own-tests.js';
import { recordResults } from '../../search/record.js';
import type { SuiteInput } from '../suite.js';

const MOST_RERUN = 1000;
/** Of the time that is left for making tests. */
const SHARE = 0.5;

/**
 * Of the mutants that we can kill and that could not be tried on the project's tests, those that count as theirs: the
 * ones that change what a recorded call gives, and the ones that there was no time to run again.
 */
export async function estimateKills({ workers, corpus, schedule }: SuiteInput, own: OwnTests): Promise<number[]> {
  const goals = [...corpus.kills.values()].filter(({ mutant }) => own.undecided.has(mutant));
  if (goals.length === 0) return [];
  const end = performance.now() + SHARE * (schedule.at(1) - performance.now());
  const isLate = () => schedule.isInterrupted || performance.now() > end;
  const sample = evenSample(own.sequences, MOST_RERUN);
  const tests = (await recordResults(workers, sample, isLate)).map(({ test }) => test);
  const verdicts = await gradeTests(workers, tests, goals, isLate);
  return goals.map(({ mutant }) => mutant).filter((mutant) => verdicts.get(mutant) ?? true);
}
