import type { Difference } from '../../../engine/minimise/recheck.js';
import { shrink } from '../../../engine/minimise/shrink.js';
import { focusOf } from '../../../engine/model/reindex.js';
import type { Sequence } from '../../../engine/model/sequence.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { operationOf } from '../../changes/causes.js';
import type { Moves } from '../../changes/moved-exports.js';
import { recheckTests } from '../../search/recheck.js';
import { recordResults, repeatable } from '../../search/record.js';
import type { WorkerPool } from '../../search/worker-pool.js';

const MOST_STEPS = 60;
const PROPOSALS_PER_STEP = 200;

/** The version on which tests are recorded, the one on which they are tried, and how exports moved between the two. */
export interface Direction {
  readonly from: WorkerPool;
  readonly to: WorkerPool;
  readonly moves: Moves;
}

export interface Differing {
  /** As recorded, before any move is followed. */
  readonly test: TestCase;
  readonly difference: Difference;
}

/**
 * Makes a call simpler for as long as the versions still differ on it. They run in different processes, so each step
 * tries all that the shrinker proposes at once, and goes on from the simplest that still differs.
 */
export async function shrinkDifference(
  { from, to, moves }: Direction,
  start: Differing,
  isLate: () => boolean,
): Promise<Differing> {
  let best = start;
  let cost = (await recordResults(from, [start.test.sequence]))[0]?.cost ?? 0;
  for (let step = 0; step < MOST_STEPS && !isLate(); step++) {
    const simpler = (await recordResults(from, proposalsFor(best.test), isLate))
      .filter((one) => one.cost < cost)
      .sort((a, b) => a.cost - b.cost);
    const followed = simpler.map(({ test }) => moves.follow(test));
    const differences = await recheckTests(to, followed);
    const index = followed.findIndex((test) => differences.has(test));
    if (index < 0 || (await repeatable(from, [simpler[index]!.test])).length === 0) break;
    best = { test: simpler[index]!.test, difference: differences.get(followed[index]!)! };
    cost = simpler[index]!.cost;
  }
  return best;
}

function proposalsFor(test: TestCase): Sequence[] {
  const proposals: Sequence[] = [];
  const refuse = (proposal: Sequence) => {
    if (proposal[focusOf(proposal)]!.operation.id === operationOf(test)) proposals.push(proposal);
    return false;
  };
  shrink(test.sequence, refuse, PROPOSALS_PER_STEP);
  return proposals;
}
