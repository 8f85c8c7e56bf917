import { type Calls, exportsUsed } from '../../engine/code/exports.js';
import type { Difference } from '../../engine/minimise/recheck.js';
import type { LoadFailure } from '../../engine/model/entry.js';
import type { TestCase } from '../../engine/model/test-case.js';

export const LACKS_MODULE = /Cannot find (module|package)|MODULE_NOT_FOUND/;

/** Why a module that the test names did not load, if one did not. */
export function loadFailureOf(test: Calls, failures: readonly LoadFailure[]): LoadFailure | undefined {
  return failures.find(({ module }) => exportsUsed(test).some(({ of }) => of.module === module));
}

/** Whether a test fails for lack of a module. That says nothing of the code, so its recorded result must stay. */
export function isPassingFault(
  test: TestCase,
  { successor, problem }: Difference,
  failures: readonly LoadFailure[],
): boolean {
  const now = JSON.stringify([problem, successor?.throws?.message, successor?.throws?.code]);
  return LACKS_MODULE.test(now) || loadFailureOf(test, failures) !== undefined;
}
