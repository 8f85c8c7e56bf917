import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { Achieved } from '../minimise/achieved.js';
import type { Assignment, MinimisedTest } from '../minimise/test-builder.js';
import type { Session } from './session.js';
import type { Tasks } from './tasks.js';

/** Makes a test of each assignment in turn, for what the ones before it left undone. Undefined where none is needed or can be had. */
export function buildBatch(session: Session, input: Parameters<Tasks['buildTest']>[0]): (MinimisedTest | undefined)[] {
  const { search, testBuilder, watch } = session;
  const wanted = new Set(input.wanted);
  const achieved = new Achieved();
  const isWanted = (mutant: number) => wanted.has(mutant) && !achieved.mutants.has(mutant);
  const buildTest = (assignment: Assignment): MinimisedTest | undefined => {
    const rest = input.wanted ? achieved.rest(assignment) : assignment;
    const made = rest && testBuilder.buildTest(rest, isWanted, input.tries);
    if (!made || watch.shows(made.test.sequence)) return undefined;
    achieved.addTest(made);
    return made;
  };

  const minimised: (MinimisedTest | undefined)[] = [];
  session.spend(input, () => {
    const next = input.assignments[minimised.length];
    return next !== undefined && minimised.push(session.survive(() => buildTest(next))) > 0;
  });
  // A look after each test would take longer than making it. So only a batch that left a trace is gone through again.
  const [changed, damaged] = [search.runner.instance.restore(true), search.world.repair().length > 0];
  if (!changed && !damaged) return minimised;
  return minimised.map((made) => {
    if (!made) return undefined;
    const { dirtied } = search.runner.run(made.test.sequence, LONG_ALLOWANCE);
    return damaged && search.world.repair().length > 0 ? undefined : { ...made, dirties: made.dirties || dirtied };
  });
}
