import type { TestCase } from '../../engine/model/test-case.js';
import { drives } from '../../engine/print/drives.js';
import { confirmTests } from '../suite/confirm/confirm.js';
import { needsRunner, proofMs } from '../suite/proof/cost.js';
import type { Built } from './4-build-tests.js';
import type { SuiteInput } from './suite.js';

/** The share of the working time by which fixing type errors may overrun. With large types, most tests need a cast. */
const FIXING_GRACE = 0.25;
/** Several times what it usually takes. The two runs go in opposite orders, so cutting them short would lose most tests. */
const CONFIRMING = { ms: 4000, msPerTest: 15 };
/** On top of that, for tests that send requests or run scripts: a framework has to load and start. */
const DRIVING = { ms: 8000, msPerTest: 100 };
const MOST_SPARE_MS = 120_000;
/** How many times its own limit confirming may run on past the budget. */
const LATENESS = 2;

export interface Confirmed {
  /** What is left of each new test. */
  readonly kept: readonly (TestCase | undefined)[];
  /** Why nothing is left of the others. */
  readonly causes: ReadonlyMap<TestCase, string>;
  /** What takes the place of the stored tests that have to go. */
  readonly replace: ReadonlyMap<TestCase, TestCase | undefined>;
}

/** Runs the new tests, and those that would replace outdated ones, on the untouched subject. */
export async function confirmBuilt(input: SuiteInput, { fresh }: Built): Promise<Confirmed> {
  const { prepared, schedule, differences } = input;
  const { project, subject } = prepared;
  const outdated = [...differences].filter(([test]) => input.outdated.has(test));
  const successors = outdated.flatMap(([, { successor }]) => successor ?? []);
  const driving = [...fresh, ...successors].filter(({ sequence }) => drives(sequence)).length;
  const limitMs =
    CONFIRMING.ms +
    CONFIRMING.msPerTest * (fresh.length + successors.length) +
    (driving && DRIVING.ms + DRIVING.msPerTest * driving);
  // To lose every test to a busy machine is worse than to be late.
  const spareMs = Math.min(MOST_SPARE_MS, Math.max(0, schedule.end - performance.now()) + LATENESS * limitMs);
  const causes = new Map<TestCase, string>();
  const confirmed = await confirmTests(project, subject, [...fresh, ...successors], {
    limitMs: limitMs + spareMs,
    onDropped: (test, cause) => causes.set(test, cause),
    // The project's runner is yet to see whether they disturb one another.
    ...(needsRunner(project) && { repeatUntil: schedule.end - proofMs(project) }),
    fixUntil: schedule.end + FIXING_GRACE * schedule.workMs,
  });
  const replace = new Map(
    outdated.map(([test, { successor }]) => [
      test,
      successor && confirmed[fresh.length + successors.indexOf(successor)],
    ]),
  );
  for (const { test } of input.revealing) replace.set(test, undefined);
  return { kept: confirmed.slice(0, fresh.length), causes, replace };
}
