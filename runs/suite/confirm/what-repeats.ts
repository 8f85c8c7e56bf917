import type { TestCase } from '../../../engine/model/test-case.js';
import type { HarnessResult } from '../../harness/protocol.js';
import { withoutAssertions } from './without-assertions.js';

type Runs = readonly (HarnessResult | undefined)[];

/** For each test, its verdict in each run, the one in UTC first. A test that got no turn in a run has none there. */
export type HarnessResults = ReadonlyMap<TestCase, Runs>;

const MOST_ROUNDS = 3;

/**
 * What is left of each test once all that fails in some run is taken out. A test that fails more outside UTC is
 * tried in its `otherForms` too, and the earliest form that keeps the most assertions is taken.
 */
export async function whatRepeats(
  tests: readonly (TestCase | undefined)[],
  run: (tests: readonly TestCase[], isFirst: boolean) => Promise<HarnessResults>,
  otherForms: (test: TestCase) => readonly TestCase[],
  onDropped: (index: number, verdicts: Runs) => void,
): Promise<(TestCase | undefined)[]> {
  const kept: (TestCase | undefined)[] = tests.map(() => undefined);
  let trying = tests.map((test) => (test ? [test] : []));
  for (let round = 1; round <= MOST_ROUNDS && trying.flat().length > 0; round++) {
    const verdicts = await run(trying.flat(), round === 1);
    const isCut = [...verdicts.values()].some((own) => own.includes(undefined));
    if (isCut && round > 1) break;
    let isSettled = true;
    trying = trying.map((forms, index) => {
      const [first] = forms;
      if (!first) return [];
      const best = forms
        .map((form) => leftOf(form, verdicts.get(form)!))
        .reduce((one, other) => (sizeOf(other) > sizeOf(one) ? other : one));
      kept[index] = best;
      if (!best) onDropped(index, verdicts.get(first)!);
      const [here = 0, ...elsewhere] = verdicts.get(first)!.map(failuresOf);
      const retries = round === 1 && elsewhere.some((there) => there > here) ? otherForms(first) : [];
      // Tests may be disturbing one another, and leaving one out changes what the rest come after.
      if (retries.length > 0 || (!best && elsewhere.some((there) => there !== here))) isSettled = false;
      return [...(best ? [best] : []), ...retries];
    });
    if (isSettled || isCut) break;
  }
  return kept;
}

function leftOf(test: TestCase, runs: Runs): TestCase | undefined {
  if (runs.some((verdict) => !verdict || verdict.fault)) return undefined;
  return withoutAssertions(
    test,
    runs.flatMap((verdict) => verdict!.failed),
  );
}

const sizeOf = (test: TestCase | undefined): number => (test ? 1 + test.assertions.length : 0);

const failuresOf = (verdict: HarnessResult | undefined): number =>
  verdict && !verdict.fault ? verdict.failed.length : Number.POSITIVE_INFINITY;
