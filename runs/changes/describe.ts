import type { Difference } from '../../engine/minimise/recheck.js';
import { isSameObservation, type TestCase } from '../../engine/model/test-case.js';
import { printCalls, printExpectation, printThrown } from '../../engine/print/plain.js';
import type { Change } from '../report/report.js';

/** A difference as a person reads it: the call, before, now. */
export function changeOf(test: TestCase, { failed, successor, problem }: Difference): Change {
  // Where the call itself ends differently, its own result is shown, and not some look at its receiver.
  const observation = failed?.observation ?? { root: test.sequence.length - 1, path: [] };
  const outcomeOf = ({ throws, assertions }: TestCase): string => {
    const seen = assertions.find((assertion) => isSameObservation(assertion.observation, observation));
    if (throws && !(failed && seen)) return printThrown(throws);
    return seen ? printExpectation(seen.expected) : failed ? 'another kind of value' : 'returns';
  };
  return {
    operation: test.sequence[test.focus]!.operation.id,
    call: printCalls(test.sequence, test.steps, failed?.observation),
    before: outcomeOf(test),
    now: successor ? outcomeOf(successor) : (problem ?? 'fails'),
  };
}
