import type { Difference } from '../../engine/minimise/recheck.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { Settings } from '../config/settings.js';
import type { Corpus } from '../search/corpus.js';
import type { Prepared } from '../search/prepared.js';
import type { Schedule } from '../search/schedule.js';
import type { WorkerPool } from '../search/worker-pool.js';
import type { StoredSuite } from '../suite/read.js';
import type { WrittenSuite } from '../suite/write.js';

export interface SuiteInput {
  readonly prepared: Prepared;
  readonly workers: WorkerPool;
  readonly corpus: Corpus;
  readonly schedule: Schedule;
  readonly settings: Settings;
  readonly stored: StoredSuite;
  /** The stored tests that no longer pass. */
  readonly differences: ReadonlyMap<TestCase, Difference>;
  /** The stored tests that hold a secret, and have to go. */
  readonly revealing?: StoredSuite['tests'];
}

export interface Suite {
  readonly written: WrittenSuite;
  /** The targets that each written test covers. */
  readonly covered: ReadonlyMap<TestCase, readonly number[]>;
  readonly killed: ReadonlySet<number>;
  /** The tests that were made, but not confirmed. */
  readonly dropped: readonly TestCase[];
}

const TASK_LIMIT_MS = 10_000;

/** The targets that each test covers. */
export async function measure(workers: WorkerPool, tests: readonly TestCase[]): Promise<number[][]> {
  return (tests.length > 0 && (await workers.ask('measure', { tests }, TASK_LIMIT_MS))) || [];
}
