import type { TestCase } from '../../../engine/model/test-case.js';
import { causesOf, changeFor } from '../../changes/causes.js';
import { changeOf } from '../../changes/describe.js';
import type { Unit } from '../../changes/fingerprints.js';
import { findMoves } from '../../changes/moved-exports.js';
import type { Change } from '../../report/report.js';
import { recheckTests } from '../../search/recheck.js';
import { repeatable } from '../../search/record.js';
import type { WorkerPool } from '../../search/worker-pool.js';
import { canonical, distinct } from '../../stored/canonical.js';
import { type Differing, type Direction, shrinkDifference } from './shrink-difference.js';

export interface Version {
  readonly workers: WorkerPool;
  /** What it does. */
  readonly tests: readonly TestCase[];
  /** Its code that the other version lacks. */
  readonly changed: readonly Unit[];
}

/** Tries each version's tests on the other. A new export is no change, and neither is a new method. */
export async function compareVersions(
  older: Version,
  newer: Version,
  isLate: () => boolean,
): Promise<{ changes: Change[]; calls: number }> {
  const [forward, backward] = [await cross(older, newer), await cross(newer, older)];
  // Causes are looked for in the newer version, so each test is known by the form that runs there.
  const differing = new Map<TestCase, Differing & { direction: Direction }>();
  const tests: TestCase[] = [];
  const seen = new Set<string>();
  for (const { direction, trials } of [forward, backward]) {
    for (const { test, followed, difference } of trials) {
      const isForward = direction === forward.direction;
      const isAddition = !isForward && (direction.moves.goneFrom(test) || difference?.problem?.endsWith(' is gone'));
      const runnable = isForward ? followed : test;
      const key = `${difference !== undefined} ${canonical(runnable.sequence)}`;
      if (isAddition || seen.has(key)) continue;
      seen.add(key);
      tests.push(runnable);
      if (difference) differing.set(runnable, { test, difference, direction });
    }
  }
  const differences = new Map([...differing].map(([test, { difference }]) => [test, difference]));
  const evidence = { tests, differences, changed: newer.changed, moves: forward.direction.moves };
  const changes: Change[] = [];
  for (const cause of await causesOf(newer.workers, evidence)) {
    const { direction, ...start } = differing.get(cause.tests[0]!)!;
    const { test, difference } = await shrinkDifference(direction, start, isLate);
    const change = changeOf(test, difference);
    const isForward = direction === forward.direction;
    changes.push(changeFor(cause, isForward ? change : { ...change, before: change.now, now: change.before }));
  }
  return { changes, calls: tests.length };
}

async function cross(from: Version, to: Version) {
  const tests = await repeatable(from.workers, distinct(from.tests, canonical));
  const moves = await findMoves(to.workers, tests);
  const followed = moves.follow(tests);
  const differences = await recheckTests(to.workers, followed);
  const direction: Direction = { from: from.workers, to: to.workers, moves };
  const trials = tests.map((test, i) => ({ test, followed: followed[i]!, difference: differences.get(followed[i]!) }));
  return { direction, trials };
}
