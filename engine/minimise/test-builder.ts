import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { usesDoubles } from '../model/double.js';
import { inlined, isOnlyPassed } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { isSameObservation, isTooWeak, type TestCase } from '../model/test-case.js';
import { answerOf, useOf } from '../model/use.js';
import type { MutantGoal, MutantRunner } from '../mutation/mutant-runner.js';
import { type ExaminedRun, type Examiner, STATEMENTS } from '../observe/examiner.js';
import { NO_SNAPSHOT, snapshot } from '../observe/snapshot.js';
import { COERCION } from '../search/cost.js';
import { junkIn } from '../search/junk.js';
import type { Search } from '../search/search.js';
import { chooseAssertions } from './choose-assertions.js';
import { completed } from './complete.js';
import { decisionsOf } from './decisions.js';
import { naturalPass } from './natural-pass.js';
import { ordinaryPass } from './ordinary-pass.js';
import { shrink } from './shrink.js';
import { withoutUncalled } from './simpler-doubles.js';
import { testCaseOf } from './test-cases.js';

/** A sequence, and what the suite needs it for. */
export interface Assignment {
  readonly sequence: Sequence;
  readonly targets: readonly number[];
  readonly mutants: readonly MutantGoal[];
  /** Set, as `useOf` gives it, if it is needed for the way in which it uses its operation. */
  readonly operation?: string | undefined;
}

/** A finished test, and what it does for the suite. */
export interface MinimisedTest {
  readonly test: TestCase;
  readonly cost: number;
  /** How far its inputs are from ordinary. */
  readonly oddness: number;
  readonly covered: readonly number[];
  /** `by` lists the test's assertions that fail under the mutant; none if its statements do. */
  readonly kills: readonly (MutantGoal & { readonly by: readonly number[] })[];
  /** The outcomes of the conditions that its last call met. */
  readonly decisions: readonly number[];
  /** Whether it changes module state. */
  readonly dirties: boolean;
}

/** Each load of a mutant is slow, so a sequence that is needed for many such is left as it is. */
const MOST_LOADS = 2;
const MOST_EFFORT = 100_000;
const LARGEST_INLINED = 16;
/** How many tests a mutant that is another's to kill is tried against, in the hope of sparing that other. */
const TRIES_AS_BYSTANDER = 6;

/** Turns sequences into small tests that still do what they were kept for. */
export class TestBuilder {
  private readonly tries = new Map<number, number>();

  constructor(
    private readonly search: Search,
    private readonly examiner: Examiner,
    private readonly runner: MutantRunner,
  ) {}

  /** `isWanted` tells which other mutants the suite has yet to kill. `tries` bounds the shrinking. */
  buildTest(assignment: Assignment, isWanted: (mutant: number) => boolean, tries: number): MinimisedTest | undefined {
    const { search, examiner } = this;
    if (search.runner.hazards.forbids(assignment.sequence)) return undefined;
    const first = examiner.examine(assignment.sequence);
    if (!first) {
      const longer =
        assignment.targets.length > 0 && completed(search, examiner, assignment.sequence, assignment.targets);
      return longer
        ? this.buildTest({ sequence: longer, targets: assignment.targets, mutants: [] }, isWanted, tries)
        : undefined;
    }
    const loads = assignment.mutants.filter(({ atLoad }) => atLoad).length;
    let { sequence } = assignment;
    const hasDoubles = usesDoubles(sequence);
    if ((tries > 0 || hasDoubles) && loads <= MOST_LOADS) {
      const targets = assignment.targets.filter((target) => first.covered.includes(target));
      const mutants = [...assignment.mutants];
      const accept = this.acceptor({ ...assignment, targets }, mutants, first.allowance);
      const leaner = hasDoubles ? withoutUncalled(search.runner.run(sequence, first.allowance)) : sequence;
      if (leaner !== sequence && accept(leaner)) sequence = leaner;
      if (tries > 0) sequence = this.withLiterals(sequence, accept);
      sequence = shrink(sequence, accept, tries || sequence.length - 1, [
        ordinaryPass(search),
        naturalPass(search.catalog.pool),
      ]);
    }

    if (sequence !== assignment.sequence) search.runner.tidy();
    const { cost, execution, ...attempt } = search.judge(search.runner.run(sequence, LONG_ALLOWANCE));
    // Some code does arithmetic on `undefined` for the best of inputs. It is the input's fault only if the result is junk.
    const isExcused = search.world.probes.coercions > 0 && junkIn(execution.results[execution.at]) < 1;
    const oddness = attempt.oddness - (isExcused ? COERCION : 0);
    const examined = sequence === assignment.sequence ? first : examiner.examine(sequence);
    if (!examined) return undefined;
    const dirties = search.runner.tidy() || examined.execution.dirtied;
    const goals =
      sequence === assignment.sequence
        ? assignment.mutants
        : assignment.mutants.map(({ mutant, atLoad }) => ({ mutant, atLoad }));
    const finished = this.finish(examined, goals, tries > 0 ? isWanted : () => false);
    if (isTooWeak(finished.test)) return undefined;
    return {
      ...finished,
      cost,
      oddness,
      dirties,
      decisions: decisionsOf(search, sequence),
    };
  }

  /** `sequence` with small data written out in the place of the calls that made it, where that does as well. */
  private withLiterals(sequence: Sequence, accept: (proposal: Sequence) => boolean): Sequence {
    let current = sequence;
    for (let at = sequence.length - 2; at >= 0; at--) {
      if (!isOnlyPassed(current, at)) continue;
      const literal = snapshot(
        this.search.runner.run(current.slice(0, at + 1), LONG_ALLOWANCE).results[at],
        LARGEST_INLINED,
      );
      if (literal === NO_SNAPSHOT) continue;
      const proposal = inlined(current, at, literal);
      if (accept(proposal)) current = proposal;
    }
    return current;
  }

  private finish(whole: ExaminedRun, assigned: readonly MutantGoal[], isWanted: (mutant: number) => boolean) {
    const { search, examiner, runner } = this;
    const unstable = examiner.failures(whole, whole.allowance, true);
    const examined = { ...whole, assertions: whole.assertions.filter((_, index) => !unstable.includes(index)) };
    const own = new Set(assigned.map(({ mutant }) => mutant));
    let room = MOST_EFFORT / examined.allowance;
    const bystanders = [...examined.infected].filter((mutant) => {
      if (own.has(mutant) || !isWanted(mutant) || room < 1) return false;
      const tries = (this.tries.get(mutant) ?? 0) + 1;
      this.tries.set(mutant, tries);
      return tries <= TRIES_AS_BYSTANDER && room-- > 0;
    });
    const goals = [...assigned, ...bystanders.map((mutant) => ({ mutant, atLoad: false }))];
    const enough = search.counts.effort + 2 * MOST_EFFORT;
    const exposures = goals.flatMap((goal: MutantGoal) => {
      if (!own.has(goal.mutant) && search.counts.effort > enough) return [];
      const failing = recalled(examined, goal) ?? runner.failures(examined, examined.allowance, goal, true);
      return { goal: { mutant: goal.mutant, atLoad: goal.atLoad }, failing };
    });
    const needed = exposures.slice(0, assigned.length).flatMap(({ failing }) => (failing.length > 0 ? [failing] : []));
    const chosen = chooseAssertions(examiner, examined, needed);
    // One more assertion is cheaper than one more test, up to a point.
    for (const { failing } of exposures.slice(assigned.length)) {
      if (chosen.length < 3 && failing[0]! >= 0 && !failing.some((index) => chosen.includes(index)))
        chosen.push(failing[0]!);
    }
    const isWeak = (indexes: number[]) =>
      isTooWeak({ ...examined, assertions: indexes.map((at) => examined.assertions[at]!) });
    if (isWeak(chosen)) chosen.push(...[...examined.assertions.keys()].filter((at) => !isWeak([at])).slice(0, 1));
    chosen.sort((a, b) => a - b);
    const kills = exposures.flatMap(({ goal, failing }) => {
      const by = chosen.flatMap((index, place) => (failing.includes(index) ? [place] : []));
      return failing[0] === STATEMENTS || by.length > 0 ? [{ ...goal, by }] : [];
    });
    const test = testCaseOf(
      search.catalog,
      examined,
      chosen.map((index) => examined.assertions[index]!),
    );
    return { test, covered: [...examined.covered], kills };
  }

  private acceptor(
    { sequence, targets, operation }: Assignment,
    mutants: MutantGoal[],
    allowance: number,
  ): (proposal: Sequence) => boolean {
    const { search, examiner, runner } = this;
    const { probes } = search.world;
    let { cost } = search.judge(search.runner.run(sequence, allowance));
    const enough = search.counts.effort + MOST_EFFORT;
    return (proposal) => {
      if (search.counts.effort > enough || search.runner.hazards.forbids(proposal)) return false;
      const attempt = search.judge(search.runner.run(proposal, allowance));
      const { at, ended } = attempt.execution;
      if (attempt.cost >= cost || attempt.verdict !== 'sound' || at !== proposal.length - 1) return false;
      if (
        operation &&
        (ended !== 'returned' || useOf(proposal, answerOf(attempt.execution.results[at], proposal)) !== operation)
      )
        return false;
      if (!targets.every((target) => probes.counts[target]! > 0)) return false;
      const infected = probes.infected.subarray(0, probes.infectedCount);
      if (!mutants.every(({ mutant, atLoad }) => atLoad || infected.includes(mutant)) || search.isSuspect(attempt))
        return false;
      const examined = examiner.examine(proposal);
      if (!examined) return false;
      const spared = mutants.findIndex((goal) => runner.failures(examined, examined.allowance, goal).length === 0);
      // The mutant that got away is the likeliest to get away again.
      if (spared >= 0) mutants.unshift(...mutants.splice(spared, 1));
      else cost = attempt.cost;
      return spared < 0;
    };
  }
}

/** Which assertion fails under the goal's mutant, if the mutant search saw that on this very sequence. */
function recalled({ assertions }: ExaminedRun, { shownBy }: MutantGoal): number[] | undefined {
  if (!shownBy) return shownBy === null ? [STATEMENTS] : undefined;
  const index = assertions.findIndex(({ observation }) => isSameObservation(observation, shownBy));
  return index < 0 ? undefined : [index];
}
