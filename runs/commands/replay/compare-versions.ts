import type { TestCase } from '../../../engine/model/test-case.js';
import type { Observed } from '../../../engine/recorded/aim.js';
import { Oddness } from '../../../engine/slots/slot.js';
import { causesOf, changeFor } from '../../changes/causes.js';
import { changeOf } from '../../changes/describe.js';
import type { Unit } from '../../changes/fingerprints.js';
import { findMoves } from '../../changes/moved-exports.js';
import type { Change } from '../../report/report.js';
import { recheckTests } from '../../search/recheck.js';
import { repeatable } from '../../search/record.js';
import type { WorkerPool } from '../../search/worker-pool.js';
import { canonical, distinct } from '../../stored/canonical.js';
import { chooseExamples } from './examples.js';
import { type Differing, type Direction, shrinkDifference } from './shrink-difference.js';

export interface Version {
  readonly workers: WorkerPool;
  /** What it does. */
  readonly observed: readonly Observed[];
  /** Its code that the other version lacks. */
  readonly changed: readonly Unit[];
}

/** One cause of differences, shown by its most realistic call. */
export interface ShownChange extends Change {
  /** Calls that differ in other ways, and last the smallest. */
  readonly more: readonly Change[];
}

export interface Judging {
  isLate(): boolean;
  strangeness(observed: Observed): number;
  /** Whether the project's own tests make the call. */
  isRecorded(test: TestCase): boolean;
}

type Trial = Differing & { readonly direction: Direction; readonly observed: Observed };

/**
 * Tries each version's tests on the other. A new export is no change, and neither is a new method. What differs only
 * on input of a type that the code does not take is `doubtful`.
 */
export async function compareVersions(
  older: Version,
  newer: Version,
  { isLate, strangeness, isRecorded }: Judging,
): Promise<{ changes: ShownChange[]; doubtful: ShownChange[] }> {
  const [forward, backward] = [await cross(older, newer), await cross(newer, older)];
  // Causes are looked for in the newer version, so each test is known by the form that runs there.
  const differing = new Map<TestCase, Trial>();
  const tests: TestCase[] = [];
  const seen = new Set<string>();
  for (const { direction, trials } of [forward, backward]) {
    for (const { observed, followed, difference } of trials) {
      const { test } = observed;
      const isForward = direction === forward.direction;
      const isAddition = !isForward && (direction.moves.goneFrom(test) || difference?.problem?.endsWith(' is gone'));
      const runnable = isForward ? followed : test;
      const key = `${difference !== undefined} ${canonical(runnable.sequence)}`;
      if (isAddition || seen.has(key)) continue;
      seen.add(key);
      tests.push(runnable);
      if (difference) differing.set(runnable, { test, difference, direction, observed });
    }
  }
  const shown = ({ test, difference, direction }: Omit<Trial, 'observed'>): Change => {
    const change = changeOf(test, difference);
    return direction === forward.direction ? change : { ...change, before: change.now, now: change.before };
  };
  const isCredible = ({ observed, test }: Trial) => observed.oddness < Oddness.unsupported || isRecorded(test);
  const differences = new Map([...differing].map(([test, { difference }]) => [test, difference]));
  const evidence = { tests, differences, changed: newer.changed, moves: forward.direction.moves };
  const found = { changes: [] as ShownChange[], doubtful: [] as ShownChange[] };
  for (const cause of await causesOf(newer.workers, evidence)) {
    const all = cause.tests.map((test) => differing.get(test)!);
    const trials = all.some(isCredible) ? all.filter(isCredible) : all;
    const { direction } = trials[0]!;
    const smallest = shown({ ...(await shrinkDifference(direction, trials[0]!, isLate)), direction });
    const [first, ...others] = chooseExamples(
      trials.map((trial) => ({ change: shown(trial), strangeness: strangeness(trial.observed) })),
    );
    const more = [...others, ...([first!, ...others].some(({ call }) => call === smallest.call) ? [] : [smallest])];
    found[all.some(isCredible) ? 'changes' : 'doubtful'].push({ ...changeFor(cause, first!), more });
  }
  return found;
}

async function cross(from: Version, to: Version) {
  const all = distinct(from.observed, ({ test }) => canonical(test));
  const stable = new Set(
    await repeatable(
      from.workers,
      all.map(({ test }) => test),
    ),
  );
  const observed = all.filter(({ test }) => stable.has(test));
  const moves = await findMoves(to.workers, [...stable]);
  const followed = moves.follow(observed.map(({ test }) => test));
  const differences = await recheckTests(to.workers, followed);
  const direction: Direction = { from: from.workers, to: to.workers, moves };
  const trials = observed.map((one, i) => ({
    observed: one,
    followed: followed[i]!,
    difference: differences.get(followed[i]!),
  }));
  return { direction, trials };
}
