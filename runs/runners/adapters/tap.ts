import type { Scope } from '../../../engine/code/scope.js';
import { assertStyle, borrowedClock, printErrorPattern } from '../../../engine/dialects/assert-style.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { manifestFields } from '../../../sandbox/paths.js';
import { stringsOf } from '../../package-json.js';
import { compilerFor } from '../arguments.js';
import { CANNOT_LOAD, complaintIn } from '../file-result.js';
import { installedFolder } from '../installed.js';
import { operandsOf, plainRules } from '../rules.js';
import type { Runner } from '../runner.js';
import { testsInTap } from '../tap-output.js';

const say = (scope: Scope, method: string, ...args: string[]): string =>
  `${scope.context()}.${method}(${args.join(', ')});`;
const cleanUp: Dialect['cleanUp'] = (scope, action) => say(scope, 'teardown', action);

const dialect: Dialect = {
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
  localName: (specifier, name) => (specifier === 'tap' && name === undefined ? 't' : undefined),
};

export const tap: Runner = {
  name: 'tap',
  script: /(?<![\w.=-])(?<!(reporter|-R) )tap(?![\w./-])/,
  configFiles: ['.taprc'],
  specifier: 'tap',
  ask: (home, config, args) =>
    plainRules(home, [...stringsOf([config.files, config.include].flat()), ...operandsOf(home, args)]),
  dialect,
  command({ home, glob }) {
    const folder = installedFolder('tap', home);
    const isOld = folder && Number.parseInt(String(manifestFields(folder).version), 10) < 18;
    // By default tap fails a suite that covers less than everything.
    return `npx tap ${isOld ? '--no-check-coverage' : '--allow-incomplete-coverage'} ${glob}`;
  },
  run: (file, setting) => ({
    args: [...compilerFor(file, setting), file],
    read: ({ stdout, stderr }) => (CANNOT_LOAD.test(stderr) ? complaintIn(stderr) : testsInTap(stdout, 'assertions')),
  }),
};
