import { printPrimitive, printString } from '../code/literals.js';
import type { Scope } from '../code/scope.js';
import { TOLERANCE } from '../model/test-case.js';
import { printProperties } from './assert-style.js';
import type { Assertions, ErrorPattern } from './dialect.js';

/** The matchers that jest and vitest share, with `expect` from `specifier`. */
export function expectStyle(specifier: string): Assertions {
  const expect = (scope: Scope): string => scope.imported(specifier, 'expect');
  const matcher = (scope: Scope, error: ErrorPattern): string => {
    if ('type' in error) return error.type === 'Error' ? '' : error.type;
    if (error.name === 'Error' && error.code === undefined && !error.fields && error.message)
      return printString(error.message);
    return `${expect(scope)}.objectContaining(${printProperties(error)})`;
  };
  return {
    same: (scope, actual, expected) =>
      `${expect(scope)}(${actual}).${SHORTHANDS.get(expected) ?? `toBe(${expected})`};`,
    distinct: (scope, actual, other) => `${expect(scope)}(${actual}).not.toBe(${other});`,
    equal: (scope, actual, expected) => `${expect(scope)}(${actual}).toStrictEqual(${expected});`,
    instance: (scope, actual, type) => `${expect(scope)}(${actual}).toBeInstanceOf(${type});`,
    close: (scope, actual, expected) =>
      `${expect(scope)}(${actual}).toBeCloseTo(${printPrimitive(expected)}, ${digitsFor(expected)});`,
    matches: (scope, actual, pattern) => `${expect(scope)}(${actual}).toMatch(${pattern});`,
    throws: (scope, action, error, rejects) =>
      `${rejects ? 'await ' : ''}${expect(scope)}(${action})${rejects ? '.rejects' : ''}.toThrow(${matcher(scope, error)});`,
    matcher,
    ok: (scope, condition) => `${expect(scope)}(${condition}).toBe(true);`,
  };
}

const SHORTHANDS = new Map([
  ['undefined', 'toBeUndefined()'],
  ['null', 'toBeNull()'],
  ['NaN', 'toBeNaN()'],
]);

/** `toBeCloseTo` allows half a unit of the last digit, which must be no less than our tolerance. */
function digitsFor(expected: number): number {
  return Math.floor(-Math.log10(2 * TOLERANCE * Math.max(1, Math.abs(expected))));
}
