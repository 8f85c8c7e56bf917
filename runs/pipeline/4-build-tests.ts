import { Achieved } from '../../engine/minimise/achieved.js';
import type { MinimisedTest } from '../../engine/minimise/test-builder.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { gradeTests } from '../search/grade.js';
import { minimiseTests } from '../search/minimise.js';
import type { WorkerPool } from '../search/worker-pool.js';
import { closeGaps } from './gaps/close-gaps.js';
import { type Gaps, measure, type SuiteInput } from './suite.js';

const ISOLATING_MS = 10_000;

export interface Built {
  readonly minimised: readonly MinimisedTest[];
  /** One for each of those. */
  readonly fresh: readonly TestCase[];
  /** The mutants that the stored tests kill. */
  readonly killedBefore: readonly number[];
  readonly gaps: Gaps | undefined;
}

/** Makes a test of whatever the corpus gains beyond the stored tests. */
export async function buildTests(input: SuiteInput): Promise<Built> {
  const { workers, corpus, schedule, stored, differences, own, wants = () => true } = input;
  // A test that fails now still holds its place, so that the old and the new behaviour are not both written.
  const standing = stored.tests.flatMap(({ test }) =>
    differences.has(test) ? (differences.get(test)!.successor ?? []) : test,
  );
  const verdicts = await gradeTests(workers, standing, [...corpus.kills.values()], () => schedule.isPast(1));
  const killedBefore = [...verdicts].flatMap(([mutant, isKilled]) => (isKilled ? mutant : []));
  const achieved = new Achieved();
  for (const mutant of killedBefore) achieved.mutants.add(mutant);
  const placeholders = [...standing, ...stored.deleted];
  for (const [i, covered] of (await measure(workers, placeholders)).entries())
    achieved.add(placeholders[i]!, covered, []);

  const gaps = own?.covered.size ? await closeGaps(input, own, achieved) : undefined;
  const minimised = gaps
    ? [...gaps.tests.keys()]
    : (await minimiseTests(workers, corpus, schedule, achieved)).filter(({ test }) => wants(test));
  const fresh = await isolated(workers, minimised, standing);
  return { minimised, fresh, killedBefore, gaps };
}

/** The new tests, each marked with what keeps it from disturbing the others. One that cannot be judged is kept apart. */
async function isolated(
  workers: WorkerPool,
  minimised: readonly MinimisedTest[],
  standing: readonly TestCase[],
): Promise<TestCase[]> {
  const tests = minimised.map(({ test }) => test);
  const dirty = minimised.flatMap(({ dirties }, index) => (dirties ? [index] : []));
  if (dirty.length === 0) return tests;
  const isolations = await workers.ask('isolate', { tests: [...tests, ...standing], dirty }, ISOLATING_MS);
  return tests.map((test, index) => {
    const isolation = isolations ? isolations[index] : dirty.includes(index) ? 'fresh' : undefined;
    return isolation ? { ...test, isolation } : test;
  });
}
