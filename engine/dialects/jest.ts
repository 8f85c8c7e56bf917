import type { Scope } from '../code/scope.js';
import type { Dialect } from './dialect.js';
import { expectStyle } from './expect-style.js';

export const JEST_GLOBALS = '@jest/globals';

const api = (scope: Scope): string => scope.imported(JEST_GLOBALS, 'jest');
const cleanUp: Dialect['cleanUp'] = (scope, action) => `${scope.helper('cleanUp', action)};`;
const realClock = (scope: Scope): string => cleanUp(scope, `() => ${api(scope)}.useRealTimers()`);

export const jestDialect: Dialect = {
  ...expectStyle(JEST_GLOBALS),
  group: (scope) => scope.imported(JEST_GLOBALS, 'describe'),
  test: (scope) => scope.imported(JEST_GLOBALS, 'it'),
  cleanUp,
  afterEach: (scope) => scope.imported(JEST_GLOBALS, 'afterEach'),
  fakeClock: (scope, now) => [
    `${api(scope)}.useFakeTimers({ now: ${now}, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate', 'clearImmediate'] });`,
    realClock(scope),
  ],
  tick: (scope, milliseconds) => `${api(scope)}.advanceTimersByTime(${milliseconds});`,
  record: (scope, callback) => `${api(scope)}.fn(${callback === '() => {}' && !scope.typescript ? '' : callback})`,
  calls: (_scope, callback) => `${callback}.mock.calls`,
  mocks: api,
  resetModules: (scope) => `${api(scope)}.resetModules();`,
  // Jest passes `jest` to each CommonJS module. Linters do not know that, and declaring it again is a syntax error.
  localName: (_specifier, name, format) => (name === 'jest' && format === 'commonjs' ? 'jestApi' : undefined),
  globalsFrom: JEST_GLOBALS,
  reloads: (all, { format }) => (format === 'commonjs' ? 'require' : all === 'module' ? 'import' : 'never'),
  require: (scope) => `${api(scope)}.requireActual`,
  lacksImmediates: true,
  copiesProcess: true,
};

/** Before jest 28, fake timers take no options, and a mock's calls are arrays of another realm. */
export const olderJestDialect: Dialect = {
  ...jestDialect,
  equal: (scope, actual, expected) => {
    const check = jestDialect.equal(scope, actual, expected);
    return /\.mock\.calls(\[\d+\])?$/.test(actual) ? check.replace(').toStrictEqual(', ').toEqual(') : check;
  },
  fakeClock: (scope, now) => [
    'const [{ setImmediate, clearImmediate }, { nextTick }] = [globalThis, process];',
    '// Streams and servers stop without these.',
    'const restore = () => { Object.assign(globalThis, { setImmediate, clearImmediate }); process.nextTick = nextTick; };',
    `${api(scope)}.useFakeTimers('modern');`,
    `${api(scope)}.setSystemTime(${now});`,
    'restore();',
    cleanUp(scope, `() => { ${api(scope)}.useRealTimers(); restore(); }`),
  ],
};
