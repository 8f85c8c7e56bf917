import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { type Assertion, isSameObservation, type TestCase } from '../model/test-case.js';
import { type Examiner, STATEMENTS } from '../observe/examiner.js';
import { messageOf, obstacleOf } from '../search/obstacles.js';
import type { Search } from '../search/search.js';
import { chooseAssertions } from './choose-assertions.js';
import { testCaseOf } from './test-cases.js';

/** How a test that once passed fails now. */
export interface Difference {
  /** Its first assertion that fails; undefined if its statements end differently. */
  readonly failed?: Assertion | undefined;
  /** The same calls and observations, with what they give now. Undefined if they cannot be a test any more. */
  readonly successor?: TestCase | undefined;
  /** Why there is no successor. */
  readonly problem?: string | undefined;
}

/** Runs `test` on the subject as it is now. Undefined if it still passes. */
export function recheck(search: Search, examiner: Examiner, test: TestCase): Difference | undefined {
  if (search.runner.hazards.forbids(test.sequence)) return { problem: 'does not end' };
  search.runner.tidy();
  const [first] = examiner.failures(test, LONG_ALLOWANCE, false);
  if (first === undefined) return undefined;
  const failed = first === STATEMENTS ? undefined : test.assertions[first];
  const examined = examiner.examine(test.sequence, true);
  if (!examined) {
    const { execution, verdict } = search.judge(search.runner.run(test.sequence, LONG_ALLOWANCE));
    if (execution.ended === 'threw') return { failed, problem: `throws ${messageOf(execution.error)}` };
    const gone = `${execution.sequence[execution.at]!.operation.id} is gone`;
    return { failed, problem: execution.ended === 'broken' ? gone : obstacleOf(execution, verdict) };
  }
  let assertions = examined.assertions.filter(({ observation }) =>
    test.assertions.some((old) => isSameObservation(old.observation, observation)),
  );
  if (assertions.length < test.assertions.length || first === STATEMENTS) {
    const chosen = chooseAssertions(examiner, examined, []).map((index) => examined.assertions[index]!);
    assertions = examined.assertions.filter(
      (assertion) => chosen.includes(assertion) || assertions.includes(assertion),
    );
  }
  return { failed, successor: { ...testCaseOf(search.catalog, examined, assertions), isolation: test.isolation } };
}
