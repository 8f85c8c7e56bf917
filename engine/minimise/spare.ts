import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { groupBy } from '../group-by.js';
import { wantedUseOf } from '../model/use.js';
import type { MutantRunner } from '../mutation/mutant-runner.js';
import { allowanceAfter, type Examiner, STATEMENTS } from '../observe/examiner.js';
import type { Search } from '../search/search.js';
import { Oddness } from '../slots/slot.js';
import { usesShownBy } from './achieved.js';
import type { MinimisedTest } from './test-builder.js';

type Kill = MinimisedTest['kills'][number];

/** How many other tests are asked to take over a mutant. */
const MOST_HEIRS = 12;
const MOST_EFFORT = 3_000_000;

/**
 * The tests less those that the others make needless, the hardest to read going first. Each mutant that goes with one
 * passes to a test that was seen to kill it too. `covered` is what needs no test.
 */
export function spareTests(
  search: Search,
  examiner: Examiner,
  runner: MutantRunner,
  tests: readonly MinimisedTest[],
  covered: readonly number[],
): MinimisedTest[] {
  const { probes } = search.world;
  const { targets } = search.archive;
  const enough = search.counts.effort + MOST_EFFORT;
  const isFree = new Set(covered);
  const hasMutants = tests.some(({ kills }) => kills.length > 0);
  const all = tests.map((made) => {
    examiner.failures(made.test, LONG_ALLOWANCE, true);
    // With odd input, the outcome of a condition matters only as far as a mutant shows it.
    const skipsConditions = hasMutants && made.oddness > 0;
    const own = made.covered.filter((id) => !isFree.has(id) && !(skipsConditions && targets[id]!.kind === 'condition'));
    return {
      made,
      kills: [...made.kills],
      duties: own,
      allowance: allowanceAfter(probes.steps),
      infected: new Set(probes.infected.subarray(0, probes.infectedCount)),
    };
  });
  const kept = new Set(all.toSorted((a, b) => a.made.cost - b.made.cost));
  const sharers = groupBy(
    all.flatMap(({ duties }) => duties),
    (duty) => duty,
  );
  const shown = new Set(tests.flatMap(({ test }) => usesShownBy(test).slice(0, 1)));
  const isStandIn = (use: string) => wantedUseOf(use) !== use && shown.has(wantedUseOf(use));
  // The plainest test of each use stays, so that every operation opens with a call that looks like a real one.
  const openers = new Set(
    new Map(
      [...kept].reverse().flatMap((member) =>
        usesShownBy(member.made.test)
          .slice(0, 1)
          .flatMap((use) => (isStandIn(use) ? [] : [[use, member] as const])),
      ),
    ).values(),
  );
  type Member = (typeof all)[number];

  const heirOf = (leaving: Member, { mutant, atLoad }: Kill): [Member, Kill] | undefined => {
    const others = [...kept].filter((other) => other !== leaving && (atLoad || other.infected.has(mutant)));
    const likeness = ({ made }: Member) =>
      Number(made.test.sequence.at(-1)!.operation.id === leaving.made.test.sequence.at(-1)!.operation.id);
    for (const other of others.sort((a, b) => likeness(b) - likeness(a)).slice(0, MOST_HEIRS)) {
      const failing = runner.failures(other.made.test, other.allowance, { mutant, atLoad }, true);
      if (failing.length > 0) return [other, { mutant, atLoad, by: failing[0] === STATEMENTS ? [] : failing }];
    }
    return undefined;
  };

  for (const member of [...kept].reverse()) {
    if (search.counts.effort > enough) break;
    if (openers.has(member) || member.duties.some((duty) => sharers.get(duty)!.length === 1)) continue;
    const isJunk = member.made.oddness >= Oddness.unsupported && !member.made.test.throws;
    const goes = member.kills.toReversed().every((kill) => {
      const [heir, inherited] = heirOf(member, kill) ?? [];
      if (heir) heir.kills.push(inherited!);
      if (heir) member.kills.splice(member.kills.indexOf(kill), 1);
      return heir !== undefined || isJunk;
    });
    if (!goes) continue;
    kept.delete(member);
    for (const duty of member.duties) sharers.get(duty)!.pop();
  }
  return [...kept].map(({ made, kills }) => ({ ...made, kills }));
}
