import { isTooWeak, type TestCase } from '../../../engine/model/test-case.js';

/** The test less the assertions at `indexes`: the same object if there are none, undefined if it then checks too little. */
export function withoutAssertions(test: TestCase, indexes: readonly number[]): TestCase | undefined {
  const assertions = test.assertions.filter((_, index) => !indexes.includes(index));
  if (isTooWeak({ ...test, assertions })) return undefined;
  return indexes.length === 0 ? test : { ...test, assertions };
}
