import type { TestCase } from '../model/test-case.js';
import { answerIn, useOf } from '../model/use.js';
import { setsVariables } from '../model/variables.js';
import type { Assignment, MinimisedTest } from './test-builder.js';

/** What a suite already does, and so needs no further test for. */
export class Achieved {
  readonly targets = new Set<number>();
  readonly mutants = new Set<number>();
  readonly operations = new Set<string>();

  /** Returns whether the test adds anything. */
  add(test: TestCase, covered: Iterable<number>, killed: Iterable<number>): boolean {
    const size = () => this.targets.size + this.mutants.size + this.operations.size;
    const before = size();
    for (const target of covered) this.targets.add(target);
    for (const mutant of killed) this.mutants.add(mutant);
    for (const use of usesShownBy(test)) this.operations.add(use);
    return size() > before;
  }

  addTest({ test, covered, kills }: MinimisedTest): boolean {
    return this.add(
      test,
      covered,
      kills.map(({ mutant }) => mutant),
    );
  }

  /** What is left of `assignment`; undefined if nothing is. */
  rest({ sequence, targets, mutants, operation }: Assignment): Assignment | undefined {
    const rest = {
      sequence,
      targets: targets.filter((target) => !this.targets.has(target)),
      mutants: mutants.filter(({ mutant }) => !this.mutants.has(mutant)),
      operation: operation && !this.operations.has(operation) ? operation : undefined,
    };
    return rest.targets.length + rest.mutants.length > 0 || rest.operation ? rest : undefined;
  }
}

/** The ways of using its operation that need no test besides this one. */
export function usesShownBy(test: TestCase): string[] {
  // A call with variables set does not stand for the call without them.
  if (test.throws || setsVariables(test.sequence)) return [];
  return [...new Set([useOf(test.sequence, answerIn(test)), useOf(test.sequence, 'nothing')])];
}
