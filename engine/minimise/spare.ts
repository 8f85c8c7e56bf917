import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { groupBy } from '../group-by.js';
import type { TestCase } from '../model/test-case.js';
import { wantedUseOf } from '../model/use.js';
import { childrenOf, isNode } from '../model/value.js';
import type { MutantRunner } from '../mutation/mutant-runner.js';
import { allowanceAfter, type Examiner, STATEMENTS } from '../observe/examiner.js';
import type { Search } from '../search/search.js';
import { Oddness } from '../slots/slot.js';
import { usesShownBy } from './achieved.js';
import type { MinimisedTest } from './test-builder.js';

type Kill = MinimisedTest['kills'][number];

/** A test, with what the suite still needs it for. */
interface Member {
  readonly made: MinimisedTest;
  readonly operation: string;
  readonly kills: Kill[];
  readonly targets: readonly number[];
  readonly allowance: number;
  readonly infected: ReadonlySet<number>;
}

/** How many other tests are asked to take over a mutant. */
const MOST_HEIRS = 12;

/**
 * The tests less those that the others make needless, the hardest to read going first, as far as `effort` reaches.
 * Each mutant that goes with one passes to a test that was seen to kill it too. `covered` is what needs no test.
 */
export function spareTests(
  { search, examiner, runner }: { search: Search; examiner: Examiner; runner: MutantRunner },
  { tests, covered, effort }: { tests: readonly MinimisedTest[]; covered: readonly number[]; effort: number },
): MinimisedTest[] {
  const { probes } = search.world;
  const enough = search.counts.effort + effort;
  const isFree = new Set(covered);
  const hasMutants = tests.some(({ kills }) => kills.length > 0);
  const memberOf = (made: MinimisedTest): Member => {
    examiner.failures(made.test, LONG_ALLOWANCE, true);
    // With odd input, the outcome of a condition matters only as far as a mutant shows it.
    const matters = (id: number) =>
      !hasMutants || made.oddness === 0 || search.archive.targets[id]!.kind !== 'condition';
    return {
      made,
      operation: made.test.sequence[made.test.focus]!.operation.id,
      kills: [...made.kills],
      targets: made.covered.filter((id) => !isFree.has(id) && matters(id)),
      allowance: allowanceAfter(probes.steps),
      infected: new Set(probes.infected.subarray(0, probes.infectedCount)),
    };
  };
  const members = tests.toSorted((a, b) => a.cost - b.cost).map(memberOf);
  const kept = new Set(members);
  const sharers = groupBy(
    members.flatMap(({ targets }) => targets),
    (id) => id,
  );
  const [openers, junk] = [openersAmong(members), junkAmong(members)];

  const handOver = (leaving: Member, kill: Kill): boolean => {
    const goal = { mutant: kill.mutant, atLoad: kill.atLoad };
    const mayInherit = (other: Member) =>
      other !== leaving &&
      !junk.has(other) &&
      other.made.oddness <= leaving.made.oddness &&
      (goal.atLoad || other.infected.has(goal.mutant));
    const likeness = ({ operation }: Member) => Number(operation === leaving.operation);
    for (const heir of [...kept]
      .filter(mayInherit)
      .sort((a, b) => likeness(b) - likeness(a))
      .slice(0, MOST_HEIRS)) {
      const failing = runner.failures(heir.made.test, heir.allowance, goal, true);
      if (failing.length === 0) continue;
      heir.kills.push({ ...goal, by: failing[0] === STATEMENTS ? [] : failing });
      leaving.kills.splice(leaving.kills.indexOf(kill), 1);
      return true;
    }
    return false;
  };

  for (const member of members.toReversed()) {
    if (search.counts.effort > enough) break;
    if (openers.has(member) || member.targets.some((id) => sharers.get(id)!.length === 1)) continue;
    if (![...member.kills].every((kill) => handOver(member, kill) || junk.has(member))) continue;
    kept.delete(member);
    for (const id of member.targets) sharers.get(id)!.pop();
  }
  return [...kept].map(({ made, kills }) => ({ ...made, kills }));
}

/** The plainest test of each use, so that every operation opens with a call that looks like a real one. */
function openersAmong(members: readonly Member[]): Set<Member> {
  const byUse = groupBy(members, ({ made }) => usesShownBy(made.test)[0]);
  const isWanted = (use: string) => wantedUseOf(use) === use || !byUse.has(wantedUseOf(use));
  const plainest = (own: Member[]) =>
    own.find(({ made }) => made.oddness === own[0]!.made.oddness && showsContent(made.test)) ?? own[0]!;
  return new Set([...byUse].flatMap(([use, own]) => (use !== undefined && isWanted(use) ? plainest(own) : [])));
}

/** That an empty container stays empty, or that a call can be chained, says little of what an operation is for. */
function showsContent({ assertions }: TestCase): boolean {
  return assertions.some(({ expected }) => {
    if (expected.kind !== 'equal') return expected.kind === 'close' || expected.kind === 'matches';
    const { value } = expected;
    return isNode(value) ? !/^(array|object|ref)$/.test(value.kind) || childrenOf(value).length > 0 : Boolean(value);
  });
}

/** Those that pass a value of the wrong kind and are not refused for it, where other tests of the operation do without. */
function junkAmong(members: readonly Member[]): Set<Member> {
  const junk = [...groupBy(members, ({ operation }) => operation).values()].flatMap((own) => {
    const least = Math.min(...own.map(({ made }) => made.oddness));
    return own.filter(({ made }) => made.oddness >= least + Oddness.unsupported && !made.test.throws);
  });
  return new Set(junk);
}
