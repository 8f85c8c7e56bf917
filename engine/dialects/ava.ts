import type { Scope } from '../code/scope.js';
import { assertStyle, borrowedClock, printProperties } from './assert-style.js';
import { contextStyle, say } from './context-style.js';
import type { Dialect } from './dialect.js';

const test = (scope: Scope): string => `${scope.imported('ava')}.serial`;

/** Its tests are serial, as they share the subject, the clock and the support file's world. */
export const avaDialect: Dialect = {
  ...contextStyle,
  ...borrowedClock(contextStyle.cleanUp),
  group: test,
  test,
  flat: true,
  contextType: ['ava', 'ExecutionContext'],
  guard: (scope, guard) => `const it = ${guard}(${test(scope)});`,
  same: (scope, actual, expected) => say(scope, 'is', actual, expected),
  distinct: (scope, actual, other) => say(scope, 'not', actual, other),
  equal: (scope, actual, expected) => say(scope, 'deepEqual', actual, expected),
  instance: (scope, actual, type) => say(scope, 'true', `${actual} instanceof ${type}`),
  close: assertStyle.close,
  throws(scope, action, error, rejects) {
    const expected = 'type' in error ? `{ instanceOf: ${error.type} }` : printProperties(error);
    return (rejects ? 'await ' : '') + say(scope, rejects ? 'throwsAsync' : 'throws', action, expected);
  },
  matcher: () => '',
  ok: (scope, condition, message) => say(scope, 'true', condition, message),
  localName: (specifier, name) => (specifier === 'ava' && name === undefined ? 'test' : undefined),
};
