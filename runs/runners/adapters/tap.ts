import { parse } from 'yaml';
import { assertStyle, borrowedClock, printErrorPattern } from '../../../engine/dialects/assert-style.js';
import { contextStyle, say } from '../../../engine/dialects/context-style.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { recordOf, stringsOf } from '../../package-json.js';
import { nodeFlagsFor, operandsOf } from '../arguments.js';
import type { Configuration } from '../configuration.js';
import { CANNOT_LOAD, complaintIn } from '../file-result.js';
import { binaryOf, majorOf } from '../installed.js';
import type { Runner } from '../runner.js';
import { testsInTap } from '../tap-output.js';

const END = '@(js|cjs|mjs|ts|cts|mts)';
const USUAL = [`**/@(test?(s)|__test?(s)__)/**/*.${END}`, `**/*.@(test?(s)|spec).${END}`];

const dialect: Dialect = {
  ...contextStyle,
  ...borrowedClock(contextStyle.cleanUp),
  group: (scope) => `${scope.imported('tap')}.test`,
  test: (scope) => `${scope.context()}.test`,
  alwaysAsync: true,
  builtInErrorsOnly: true,
  contextType: ['tap', 'Test'],
  guard: (scope, guard) => `${scope.imported('tap')}.beforeEach((group) => { group.test = ${guard}(group.test); });`,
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
  localName: (specifier, name) => (specifier === 'tap' && name === undefined ? 't' : undefined),
};

function configurationOf(home: string, args: readonly string[], config: Record<string, unknown>): Configuration {
  const named = (field: unknown) => stringsOf(field).map((glob) => glob.replace('__EXTENSIONS__', END));
  const [include, exclude] = [named(config.include), named(config.exclude)];
  const operands = operandsOf(home, args);
  return {
    operands: operands.length > 0 ? operands : named(config.files),
    parts: [{ base: home, globs: [...(include.length > 0 ? include : USUAL), ...exclude.map((glob) => `!${glob}`)] }],
  };
}

export const tap: Runner<'tap'> = {
  name: 'tap',
  isProgram: (name) => name === 'tap',
  configFiles: ['.taprc'],
  specifier: 'tap',
  assume: (home, args) => configurationOf(home, args, {}),
  async ask({ home, start, print }) {
    const question = majorOf('tap', home) < 18 ? ['--dump-config'] : ['config', 'dump'];
    const config = parse(await print([binaryOf('tap', home), ...question]));
    return configurationOf(home, start?.args ?? [], recordOf(config));
  },
  dialect,
  // By default tap fails a suite that covers less than everything.
  command: ({ home, glob }) =>
    `npx tap ${majorOf('tap', home) < 18 ? '--no-check-coverage' : '--allow-incomplete-coverage'} ${glob}`,
  run: (files, setting) => ({
    args: [...nodeFlagsFor(files, { ...setting, start: undefined }), ...files],
    read: ({ stdout, stderr }) => (CANNOT_LOAD.test(stderr) ? complaintIn(stderr) : testsInTap(stdout, 'assertions')),
  }),
};
