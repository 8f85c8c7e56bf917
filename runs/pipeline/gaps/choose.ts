import type { MinimisedTest } from '../../../engine/minimise/test-builder.js';
import { encode } from '../../../engine/model/codec.js';
import type { Target } from '../../../engine/model/layout.js';
import { printCalls } from '../../../engine/print/plain.js';
import type { Gain, Gaps } from '../suite.js';

/** About as many lines as one review takes in. */
const MOST_LINES = 250;
/** A test's title, its end and the gap after it. */
const FRAME_LINES = 3;
/** A formatter breaks up long values, so their lines are far from full. */
const LINE = { code: 60, encoded: 110 };

/**
 * A greedy cover of what is not `done`, by gain for each line. Where the project's tests take at least half of the
 * branches, it stops at what a person will review.
 */
export function chooseGaps(
  candidates: readonly MinimisedTest[],
  done: Gain,
  targets: readonly Target[],
): Pick<Gaps, 'tests' | 'leftOut'> {
  const [covered, killed] = [new Set(done.targets), new Set(done.mutants)];
  const branches = [...targets.keys()].filter((id) => targets[id]!.kind === 'branch');
  const isTested = 2 * branches.filter((id) => covered.has(id)).length >= branches.length;
  const gainOf = (one: MinimisedTest): Gain => ({
    targets: one.covered.filter((id) => !covered.has(id) && targets[id]!.kind !== 'condition'),
    mutants: one.kills.map(({ mutant }) => mutant).filter((mutant) => !killed.has(mutant)),
  });
  const whole = new Map(candidates.map((one) => [one, gainOf(one)]));
  const lines = new Map(candidates.map((one) => [one, linesOf(one)]));
  const chosen = new Set<MinimisedTest>();
  let room = isTested ? MOST_LINES : Number.POSITIVE_INFINITY;
  let leftOut = 0;
  for (let rest = [...candidates]; ; ) {
    const worths = new Map(rest.map((one) => [one, sizeOf(gainOf(one)) / lines.get(one)!]));
    rest = rest.filter((one) => worths.get(one)! > 0).sort((a, b) => worths.get(b)! - worths.get(a)!);
    const best = rest.shift();
    if (!best) break;
    if (lines.get(best)! > room && chosen.size > 0) {
      leftOut++;
      continue;
    }
    chosen.add(best);
    room -= lines.get(best)!;
    for (const id of best.covered) covered.add(id);
    for (const { mutant } of best.kills) killed.add(mutant);
  }
  return { tests: new Map([...whole].filter(([one]) => chosen.has(one))), leftOut };
}

function sizeOf({ targets, mutants }: Gain): number {
  return targets.length + mutants.length;
}

function linesOf({ test: { sequence, steps, assertions, throws } }: MinimisedTest): number {
  const calls = printCalls(sequence, steps).split('\n');
  const lines = [
    ...calls.map(({ length }) => Math.max(1, length / LINE.code)),
    ...assertions.map(({ expected }) => Math.max(1, encode(expected).length / LINE.encoded)),
  ];
  // The last call shares its line with what is asserted of it.
  return lines.reduce((sum, own) => sum + own, FRAME_LINES + (throws ? 2 : -0.5));
}
