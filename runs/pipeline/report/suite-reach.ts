import { exportsUsed } from '../../../engine/code/exports.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { WorkerPool } from '../../search/worker-pool.js';
import { measure } from '../suite.js';

export interface Reach {
  /** The targets that each test covers. */
  readonly covered: ReadonlyMap<TestCase, readonly number[]>;
  /** The targets that are covered by loading the modules that the tests import. */
  readonly loaded: readonly number[];
}

/** The search loads every entry, and the suite only those that it imports. Where that differs, it is measured apart. */
export async function reachOf(
  workers: WorkerPool,
  tests: readonly TestCase[],
  coveredByLoading: readonly number[],
): Promise<Reach> {
  const measured = async (own: WorkerPool, loaded: readonly number[]): Promise<Reach> => {
    const covered = await measure(own, tests);
    return { covered: new Map(tests.map((test, i) => [test, covered[i] ?? []])), loaded };
  };
  const { subject } = workers.prepared;
  const imported = new Set(tests.flatMap(exportsUsed).map(({ of }) => of.module));
  const entries = subject.entries.filter(({ module, config }) => config || imported.has(module));
  if (tests.length === 0 || entries.length === subject.entries.length)
    return measured(workers, tests.length === 0 ? [] : coveredByLoading);

  const prepared = { ...workers.prepared, subject: { ...subject, entries } };
  const apart = new WorkerPool(prepared, workers.options, workers.hazards);
  const variation = { build: 'coverage', size: 1, enclosingStatements: undefined } as const;
  return apart.lend(variation, (own, opened) => measured(own, opened?.coveredByLoading ?? []));
}
