import type { Scope } from '../code/scope.js';
import { assertStyle, borrowedClock, printErrorPattern } from './assert-style.js';
import type { Dialect } from './dialect.js';

const say = (scope: Scope, method: string, ...args: string[]): string =>
  `${scope.context()}.${method}(${args.join(', ')});`;
const cleanUp: Dialect['cleanUp'] = (scope, action) => say(scope, 'teardown', action);

export const tap: Dialect = {
  ...borrowedClock(cleanUp),
  group: (scope) => `${scope.imported('tap')}.test`,
  test: (scope) => `${scope.context()}.test`,
  alwaysAsync: true,
  builtInErrorsOnly: true,
  contextType: ['tap', 'Test'],
  guard: (scope, guard) => `${scope.imported('tap')}.beforeEach((group) => { group.test = ${guard}(group.test); });`,
  cleanUp,
  // `equal` is `===`, which NaN fails.
  same: (scope, actual, expected) => say(scope, expected === 'NaN' ? 'strictSame' : 'equal', actual, expected),
  distinct: (scope, actual, other) => say(scope, 'not', actual, other),
  equal: (scope, actual, expected) => say(scope, 'strictSame', actual, expected),
  instance: (scope, actual, type) => say(scope, 'ok', `${actual} instanceof ${type}`),
  close: assertStyle.close,
  throws: (scope, action, error, rejects) =>
    (rejects ? 'await ' : '') + say(scope, rejects ? 'rejects' : 'throws', action, printErrorPattern(error)),
  matcher: assertStyle.matcher,
  ok: (scope, condition, message) => say(scope, 'ok', condition, message),
  record: (scope, callback) => scope.helper('recording', callback),
  calls: (_scope, callback) => `${callback}.calls`,
};
