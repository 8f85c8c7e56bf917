import type { MinimisedTest } from '../../../engine/minimise/test-builder.js';
import { encode } from '../../../engine/model/codec.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { printCalls } from '../../../engine/print/plain.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Gain, Gaps } from '../suite.js';
import { OpenGaps } from './open-gaps.js';

/** About as many lines as one review takes in. */
const MOST_LINES = 280;
/** What stands around the code of each. */
const FRAME = { test: 3, group: 2, file: 10 };
/** A strange input takes longer to read, and is less likely to be kept. */
const LINES_PER_ODDNESS = 1.5;
/** A formatter breaks up long values, so their lines are far from full. */
const LINE = { whole: 75, broken: 28, encoded: 90 };

/**
 * A greedy cover of what is not `done`, by gain for each line. Where the project's tests take at least half of the
 * branches, it stops at what a person will review.
 */
export function chooseGaps(
  candidates: readonly MinimisedTest[],
  done: Gain,
  subject: Subject,
): Pick<Gaps, 'tests' | 'leftOut'> {
  const [open, theirs] = [new OpenGaps(subject, done), new OpenGaps(subject, done)];
  const branches = subject.targets.flatMap(({ kind }, id) => (kind === 'branch' ? id : []));
  const isTested = 2 * open.gainOf({ targets: branches, mutants: [] }).targets.length <= branches.length;
  const all = ({ covered, kills }: MinimisedTest): Gain => ({
    targets: covered,
    mutants: kills.map(({ mutant }) => mutant),
  });
  const calls = new Map(candidates.map((one) => [one, printCalls(one.test.sequence, one.test.steps).split('\n')]));
  const groupOf = ({ sequence, focus }: TestCase) => sequence[focus]!.operation.id;
  const begun = new Set<string>();
  const priceOf = (one: MinimisedTest, gain: Gain) =>
    linesOf(trimmed(one, gain).test, calls.get(one)!) +
    (begun.has(groupOf(one.test)) ? 0 : FRAME.group) +
    (begun.has(one.test.file) ? 0 : FRAME.file);

  const chosen: MinimisedTest[] = [];
  let room = isTested ? MOST_LINES : Number.POSITIVE_INFINITY;
  let leftOut = 0;
  for (const { item, gain } of open.bestFirst(
    candidates,
    all,
    (one, gain) => priceOf(one, gain) + LINES_PER_ODDNESS * one.oddness,
  )) {
    const price = priceOf(item, gain);
    if (price > room && chosen.length > 0) {
      leftOut++;
      continue;
    }
    room -= price;
    chosen.push(trimmed(item, gain));
    open.close(all(chosen.at(-1)!));
    begun.add(groupOf(item.test)).add(item.test.file);
  }
  chosen.sort((a, b) => a.cost - b.cost);
  return { tests: new Map(chosen.map((one) => [one, theirs.gainOf(all(one))])), leftOut };
}

/** `one` with only the assertions that `gain` needs, or else with its first. */
function trimmed(one: MinimisedTest, gain: Gain): MinimisedTest {
  const { assertions } = one.test;
  if (assertions.length < 2) return one;
  const kept: number[] = [];
  let open = one.kills.filter(({ mutant, by }) => by.length > 0 && gain.mutants.includes(mutant));
  do {
    const counts = assertions.map((_, index) => open.filter(({ by }) => by.includes(index)).length);
    kept.push(counts.indexOf(Math.max(...counts)));
    open = open.filter(({ by }) => !by.includes(kept.at(-1)!));
  } while (open.length > 0);
  kept.sort((a, b) => a - b);
  const kills = one.kills.flatMap((kill) => {
    const by = kept.flatMap((index, place) => (kill.by.includes(index) ? place : []));
    return by.length > 0 || kill.by.length === 0 ? { ...kill, by } : [];
  });
  return { ...one, test: { ...one.test, assertions: kept.map((index) => assertions[index]!) }, kills };
}

function linesOf({ assertions, throws }: TestCase, calls: readonly string[]): number {
  const code = calls.map(({ length }) => (length <= LINE.whole ? 1 : 1 + length / LINE.broken));
  const checks = assertions.map(({ expected }) => Math.max(1, encode(expected).length / LINE.encoded));
  // A lone call shares its line with what is asserted of it. Otherwise an empty line parts the two.
  const isOneLine = calls.length === 1 && assertions.length <= 1;
  return [...code, ...checks].reduce((sum, own) => sum + own, FRAME.test + (throws ? 1 : isOneLine ? -1 : 0.5));
}
