import { groupBy } from '../../engine/group-by.js';
import type { Difference } from '../../engine/minimise/recheck.js';
import type { LoadFailure } from '../../engine/model/entry.js';
import { keyName } from '../../engine/model/operation.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { printCalls } from '../../engine/print/plain.js';
import type { Change } from '../report/report.js';
import type { WorkerPool } from '../search/worker-pool.js';
import { changeOf } from './describe.js';
import type { Unit } from './fingerprints.js';
import type { Moves } from './moved-exports.js';
import { loadFailureOf } from './passing-faults.js';

const MEASURED_AT_ONCE = 200;
const MEASURE_LIMIT_MS = 20_000;

/** Recorded tests that all fail for what seems one reason. */
export interface Cause extends Pick<Change, 'source'> {
  readonly description: string;
  /** The shortest first. */
  readonly tests: readonly TestCase[];
}

export interface Evidence {
  /** Those that pass too: they clear the changed functions that they run through. */
  readonly tests: readonly TestCase[];
  readonly differences: ReadonlyMap<TestCase, Difference>;
  readonly changed: readonly Unit[];
  readonly moves: Moves;
  readonly failures?: readonly LoadFailure[];
}

/** Groups the failing tests, the largest group first. `workers` runs the new source. */
export async function causesOf(workers: WorkerPool, evidence: Evidence): Promise<Cause[]> {
  const { differences, changed, moves } = evidence;
  if (differences.size === 0) return [];
  const suspects = await suspectsOf(workers, evidence);
  const isTopLevelChanged = changed.some(({ target }) => target === undefined);
  const blame = (test: TestCase): Omit<Cause, 'tests'> => {
    const unloaded = loadFailureOf(test, evidence.failures ?? []);
    if (unloaded) return { description: `${unloaded.module} does not load` };
    const gone = moves.goneFrom(test);
    if (gone)
      return { description: `${gone.path.map(keyName).join('.') || 'the main export'} of ${gone.module} is gone` };
    const { problem } = differences.get(test)!;
    if (problem?.endsWith(' is gone')) return { description: problem };
    const suspect = workers.prepared.subject.targets[suspects.get(test) ?? -1];
    if (!suspect) {
      const where = isTopLevelChanged ? 'code outside any function' : 'a dependency or the environment';
      return { description: `${operationOf(test)} reaches no changed function: look at ${where}` };
    }
    const source = { file: suspect.file, line: suspect.start.line };
    return { description: `${suspect.name ?? 'a function'} has changed`, source };
  };
  const blamed = [...differences.keys()]
    .map((test) => ({ test, cause: blame(test), size: sizeOf(test) }))
    .sort((a, b) => a.size - b.size);
  return [...groupBy(blamed, ({ cause }) => JSON.stringify(cause)).values()]
    .map((group) => ({ ...group[0]!.cause, tests: group.map(({ test }) => test) }))
    .sort((a, b) => b.tests.length - a.tests.length);
}

/** A cause as it is reported, with `example` standing for all its calls. */
export function changeFor({ description, source, tests }: Cause, example: Change): Change {
  const operations = [...new Set(tests.map(operationOf))].sort();
  return { ...example, cause: description, ...(source && { source }), calls: tests.length, operations };
}

export function changesOf(causes: readonly Cause[], differences: Evidence['differences']): Change[] {
  return causes.map((cause) => changeFor(cause, changeOf(cause.tests[0]!, differences.get(cause.tests[0]!)!)));
}

export function operationOf({ sequence, focus }: TestCase): string {
  return sequence[focus]!.operation.id;
}

/** A call that succeeded says more about a change than one that was refused. */
function sizeOf({ sequence, steps, throws }: TestCase): number {
  return printCalls(sequence, steps).length + (throws ? 10 : 0);
}

/** For each failing test, the changed function on its way that goes best with failing, by Ochiai's measure. */
async function suspectsOf(
  workers: WorkerPool,
  { tests, differences, changed }: Evidence,
): Promise<Map<TestCase, number>> {
  const functions = changed.flatMap(({ target }) => target ?? []);
  const tallies = new Map(functions.map((id) => [id, { runs: 0, failures: 0 }]));
  const reached = new Map<TestCase, number[]>();
  // One that never ends would take its whole batch with it.
  const ending = tests.filter((test) => differences.get(test)?.problem !== 'does not end');
  for (let from = 0; from < ending.length && tallies.size > 0; from += MEASURED_AT_ONCE) {
    const batch = ending.slice(from, from + MEASURED_AT_ONCE);
    for (const [i, covered] of ((await workers.ask('measure', { tests: batch }, MEASURE_LIMIT_MS)) ?? []).entries()) {
      const own = covered.filter((id) => tallies.has(id));
      const fails = differences.has(batch[i]!);
      if (fails) reached.set(batch[i]!, own);
      for (const id of own) {
        tallies.get(id)!.runs++;
        if (fails) tallies.get(id)!.failures++;
      }
    }
  }
  const suspicion = (id: number) => tallies.get(id)!.failures / Math.sqrt(tallies.get(id)!.runs);
  // Of equals, the one that is entered last lies deepest.
  const likeliest = (ids: number[]) => ids.reduce((best, id) => (suspicion(id) >= suspicion(best) ? id : best));
  return new Map([...reached].flatMap(([test, ids]) => (ids.length > 0 ? [[test, likeliest(ids)] as const] : [])));
}
