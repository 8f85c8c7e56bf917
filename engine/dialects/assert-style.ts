import { printPrimitive, printString } from '../code/literals.js';
import type { Scope } from '../code/scope.js';
import { printValue } from '../code/values.js';
import { detailsOf } from '../model/test-case.js';
import type { Assertions, Clock, Dialect, ErrorPattern } from './dialect.js';

const assert = (scope: Scope): string => scope.imported('node:assert');

/** The assertions of `node:assert`. */
export const assertStyle: Assertions = {
  same: (scope, actual, expected) => `${assert(scope)}.strictEqual(${actual}, ${expected});`,
  distinct: (scope, actual, other) => `${assert(scope)}.notStrictEqual(${actual}, ${other});`,
  equal: (scope, actual, expected) => `${assert(scope)}.deepStrictEqual(${actual}, ${expected});`,
  instance: (scope, actual, type) => `${assert(scope)}.ok(${actual} instanceof ${type});`,
  close: (scope, actual, expected) => `${scope.helper('assertClose', actual, printPrimitive(expected))};`,
  matches: (scope, actual, pattern) => `${assert(scope)}.match(${actual}, ${pattern});`,
  throws: (scope, action, error, rejects) =>
    `${rejects ? `await ${assert(scope)}.rejects` : `${assert(scope)}.throws`}(${action}, ${printErrorPattern(error)});`,
  matcher: (_scope, error) => printErrorPattern(error),
  validates: true,
  ok: (scope, condition, message) => `${assert(scope)}.ok(${condition}, ${message});`,
};

/** The second argument of `throws`: a class, an error whose name and message must match, or properties. */
export function printErrorPattern(error: ErrorPattern): string {
  if ('type' in error) return error.type;
  const { name, message, code, fields } = error;
  const isPlain =
    code === undefined && !fields && message !== undefined && /^(Type|Range|Syntax)?Error$/.test(name ?? '');
  return isPlain ? `new ${name}(${printString(message)})` : printProperties(error);
}

export function printProperties(error: Exclude<ErrorPattern, { type: string }>): string {
  return printValue({ kind: 'object', entries: detailsOf(error) });
}

export const enableTimers = (mock: string, now: string): string =>
  `${mock}.timers.enable({ apis: ['Date', 'setInterval', 'setTimeout'], now: ${now} });`;

/** Node's own fake clock, for the frameworks that have none. */
export function borrowedClock(cleanUp: Dialect['cleanUp']): Clock {
  const mock = (scope: Scope): string => scope.imported('node:test', 'mock');
  return {
    fakeClock: (scope, now) => [enableTimers(mock(scope), now), cleanUp(scope, `() => ${mock(scope)}.timers.reset()`)],
    tick: (scope, milliseconds) => `${mock(scope)}.timers.tick(${milliseconds});`,
  };
}
