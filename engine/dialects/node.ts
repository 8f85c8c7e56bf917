import { assertStyle, enableTimers } from './assert-style.js';
import type { Dialect } from './dialect.js';

export const nodeDialect: Dialect = {
  ...assertStyle,
  group: (scope) => scope.imported('node:test', 'describe'),
  test: (scope) => scope.imported('node:test', 'it'),
  contextType: ['node:test', 'TestContext'],
  cleanUp: (scope, action) => `${scope.context()}.after(${action});`,
  fakeClock: (scope, now) => [enableTimers(`${scope.context()}.mock`, now)],
  tick: (scope, milliseconds) => `${scope.context()}.mock.timers.tick(${milliseconds});`,
  record: (scope, callback) => `${scope.context()}.mock.fn(${callback === '() => {}' ? '' : callback})`,
  calls: (scope, callback) => scope.helper('callsOf', callback),
};
