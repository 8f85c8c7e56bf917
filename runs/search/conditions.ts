import { createClauseReader } from '../../analyzers/conditions/clauses.js';
import type { Clause } from '../../analyzers/conditions/words.js';
import { groupBy } from '../../engine/group-by.js';
import type { MinimisedTest } from '../../engine/minimise/test-builder.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { operationOf } from '../../engine/print/suite/grouping.js';
import type { Subject } from '../../sandbox/subject.js';

/** The tests, each with the condition that sets it apart from the others of its operation, if one can be put plainly. */
export function withConditions(tests: readonly MinimisedTest[], { files, targets }: Subject): MinimisedTest[] {
  const clauseAt = createClauseReader(files, targets);
  const siblings = groupBy(tests, ({ test }) => operationOf(test).id);
  const conditionOf = ({ test, decisions }: MinimisedTest): string | undefined => {
    const others = siblings.get(operationOf(test).id)!.filter((other) => other.test !== test);
    // An error is thrown for the last thing that was found out.
    const candidates = (test.throws ? decisions.slice(-1) : decisions).flatMap((id) => {
      const clause = clauseAt(id);
      if (!clause || !isAboutInputs(clause, test)) return [];
      if (test.throws) return [{ clause, sharers: 0 }];
      const sharers = others.filter((other) => other.decisions.includes(id)).length;
      const isContrast = others.some((other) => !other.test.throws && other.decisions.includes(targets[id]!.opposite!));
      return isContrast && !clause.isDenial && sharers <= others.length / 4 ? [{ clause, sharers }] : [];
    });
    return candidates.sort((a, b) => a.sharers - b.sharers)[0]?.clause.text;
  };
  return tests.map((made) => {
    const when = conditionOf(made);
    return when ? { ...made, test: { ...made.test, when } } : made;
  });
}

/** Whether it speaks only of what the caller knows by name: parameters, their fields, and the receiver's. */
function isAboutInputs({ names }: Clause, test: TestCase): boolean {
  const known = new Set(test.steps[test.focus]!.parameters);
  if (test.sequence[test.focus]!.receiver !== undefined) known.add('this');
  return names.length > 0 && names.every((name) => known.has(name));
}
