import type { MinimisedTest } from '../../engine/minimise/test-builder.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { Settings } from '../config/settings.js';
import type { Corpus } from '../search/corpus.js';
import type { OwnTests } from '../search/own-tests.js';
import type { Prepared } from '../search/prepared.js';
import type { Schedule } from '../search/schedule.js';
import type { WorkerPool } from '../search/worker-pool.js';
import type { Precedents } from '../suite/proof/precedents.js';
import type { Proof } from '../suite/proof/prove.js';
import type { TakenTurn } from '../suite/write/plan.js';
import type { WrittenSuite } from '../suite/write.js';
import type { Review } from './rerun/review.js';
import type { SuiteStatus } from './rerun/suite-status.js';

export interface SuiteInput extends Review {
  readonly prepared: Prepared;
  readonly workers: WorkerPool;
  readonly corpus: Corpus;
  readonly schedule: Schedule;
  readonly settings: Settings;
  /** The project's tests, if the suite is to add to them. */
  readonly own?: OwnTests | undefined;
  readonly precedents?: Precedents | undefined;
  /** Whether a new test may be written. By default, any may. */
  wants?(test: TestCase): boolean;
  /** The turns to record, given the modules that the search made tests of. */
  turnsOf?(tested: ReadonlySet<string>): TakenTurn[];
}

export interface Suite {
  readonly written: WrittenSuite;
  readonly status: SuiteStatus;
  /** The turns that this run has given. */
  readonly turns: readonly TakenTurn[];
  /** The targets that are covered by loading the modules that the suite imports. */
  readonly loaded: readonly number[];
  /** The targets that each test covers, of those that run. */
  readonly covered: ReadonlyMap<TestCase, readonly number[]>;
  readonly killed: ReadonlySet<number>;
  /** The tests that were made, but not confirmed, each with the cause. */
  readonly dropped: ReadonlyMap<TestCase, string>;
  readonly proof: Pick<Proof, 'confirmed' | 'problems'>;
  readonly gaps?: Gaps | undefined;
}

/** What a test does that the project's own do not. */
export interface Gain {
  readonly targets: readonly number[];
  readonly mutants: readonly number[];
}

/** How a suite adds to the project's own tests. */
export interface Gaps {
  readonly own: OwnTests;
  /** The mutants that count as theirs, though they were not tried on them. */
  readonly estimated: readonly number[];
  /** The new tests. */
  readonly tests: ReadonlyMap<MinimisedTest, Gain>;
  /** How many more would have gained something. */
  readonly leftOut: number;
}

const TASK_LIMIT_MS = 10_000;

/** The targets that each test covers. */
export async function measure(workers: WorkerPool, tests: readonly TestCase[]): Promise<number[][]> {
  return (tests.length > 0 && (await workers.ask('measure', { tests }, TASK_LIMIT_MS))) || [];
}
