import assert from 'node:assert';

type Check = (...args: never[]) => unknown;

function throws(action: () => unknown, expected?: unknown): unknown {
  try {
    action();
  } catch (error) {
    if (expected === undefined || typeof expected === 'string') return error;
    const { instanceOf = Object, ...fields } = Object(expected);
    const again = () => {
      throw error;
    };
    assert.throws(again, 'instanceOf' in Object(expected) ? instanceOf : (expected as RegExp));
    if ('instanceOf' in Object(expected) && Object.keys(fields).length > 0) assert.throws(again, fields);
    return error;
  }
  return assert.fail();
}

/** The assertions of tape, tap and AVA, by all their names. */
const CHECKS: readonly (readonly [names: string, check: Check])[] = [
  ['equal equals strictEqual is', (a, b) => assert(a === b || Object.is(a, b))],
  ['notEqual notEquals notStrictEqual not isNot', (a, b) => assert(a !== b)],
  ['deepEqual deepEquals same strictSame isEquivalent', (a, b) => assert.deepStrictEqual(a, b)],
  ['notDeepEqual notDeepEquals notSame strictNotSame', (a, b) => assert.notDeepStrictEqual(a, b)],
  ['looseEqual deepLooseEqual', (a, b) => assert.deepEqual(a, b)],
  ['ok assert true truthy', (value) => assert(value)],
  ['notOk notok false falsy error ifError', (value) => assert(!value)],
  ['match regex', (text, pattern) => assert.match(text, pattern)],
  ['doesNotMatch notMatch notRegex', (text, pattern) => assert.doesNotMatch(text, pattern)],
  ['throws', throws],
  ['doesNotThrow notThrows', (action: () => unknown) => void action()],
  ['pass skip', () => {}],
  ['fail', () => assert.fail()],
];

/**
 * Stands in for a test's `t`, whose assertions would report to the runner. It calls `end` with whether the test has
 * passed. A test that uses what it lacks fails even with no mutant on, and so is not repeated.
 */
export function contextFor(end: (passed: boolean) => void): object {
  let planned = Number.POSITIVE_INFINITY;
  let made = 0;
  const counted =
    (check: Check) =>
    (...args: never[]) => {
      try {
        const result = check(...args);
        if (++made >= planned) end(made === planned);
        return result;
      } catch {
        return end(false);
      }
    };
  const checks = CHECKS.flatMap(([names, check]) => names.split(' ').map((name) => [name, counted(check)]));
  return {
    ...Object.fromEntries(checks),
    assert: Object.assign(counted(assert.ok), assert),
    plan(count: number) {
      planned = count;
    },
    end: (error?: unknown) => end(!error && (made === planned || planned === Number.POSITIVE_INFINITY)),
    comment() {},
    log() {},
  };
}
