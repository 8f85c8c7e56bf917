import type { Scope } from '../code/scope.js';
import type { Dialect } from './dialect.js';
import { expectStyle } from './expect-style.js';

const vi = (scope: Scope): string => scope.imported('vitest', 'vi');
const cleanUp: Dialect['cleanUp'] = (scope, action) => `${scope.imported('vitest', 'onTestFinished')}(${action});`;

export const vitest: Dialect = {
  ...expectStyle('vitest'),
  group: (scope) => scope.imported('vitest', 'describe'),
  test: (scope) => scope.imported('vitest', 'it'),
  cleanUp,
  fakeClock: (scope, now) => [
    `${vi(scope)}.useFakeTimers({ now: ${now}, toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });`,
    cleanUp(scope, `() => { ${vi(scope)}.useRealTimers(); }`),
  ],
  tick: (scope, milliseconds) => `${vi(scope)}.advanceTimersByTime(${milliseconds});`,
  record: (scope, callback) => `${vi(scope)}.fn(${callback === '() => {}' ? '' : callback})`,
  calls: (_scope, callback) => `${callback}.mock.calls`,
  resetModules: (scope) => `${vi(scope)}.resetModules();`,
};
