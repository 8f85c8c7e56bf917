import { printPrimitive, printString } from '../code/literals.js';
import type { Scope } from '../code/scope.js';
import { assertStyle, borrowedClock } from './assert-style.js';
import { contextStyle, say } from './context-style.js';
import type { Dialect } from './dialect.js';

const test = (scope: Scope): string => scope.imported('tape');

/** It keeps to what tape 4 and 5 share. */
export const tapeDialect: Dialect = {
  ...contextStyle,
  ...borrowedClock(contextStyle.cleanUp),
  group: test,
  test,
  flat: true,
  closing: 't.end();',
  sharesProcess: true,
  contextType: ['tape', 'Test'],
  guard: (scope, guard) => `const it = ${guard}(${test(scope)});`,
  same: (scope, actual, expected) =>
    expected === 'NaN' ? say(scope, 'ok', `Object.is(${actual}, NaN)`) : say(scope, 'equal', actual, expected),
  distinct: (scope, actual, other) => say(scope, 'notEqual', actual, other),
  equal: (scope, actual, expected) => say(scope, 'deepEqual', actual, expected),
  instance: (scope, actual, type) => say(scope, 'ok', `${actual} instanceof ${type}`),
  close: assertStyle.close,
  throws(scope, action, error, rejects) {
    const caught = rejects ? `(await ${scope.helper('rejectionOf', action)})` : scope.helper('thrownBy', action);
    if ('type' in error) return say(scope, 'ok', `${caught} instanceof ${error.type}`);
    const key = (['code', 'message', 'name'] as const).find((own) => error[own] !== undefined)!;
    if (key !== 'message' || !error.name || !error.message)
      return say(scope, 'equal', `${caught}.${key}`, printPrimitive(error[key]));
    return say(scope, 'equal', `String(${caught})`, printString(`${error.name}: ${error.message}`));
  },
  matcher: () => '',
  ok: (scope, condition, message) => say(scope, 'ok', condition, message),
  localName: (specifier, name) => (specifier === 'tape' && name === undefined ? 'test' : undefined),
};
