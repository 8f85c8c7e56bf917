import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Scope } from '../../../engine/code/scope.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { expectStyle } from '../../../engine/dialects/expect-style.js';
import { declaredFormat, isTypeScript } from '../../../sandbox/compile/format.js';
import { isInside, manifestFields, readText, relativePath } from '../../../sandbox/paths.js';
import { recordOf, stringsOf } from '../../package-json.js';
import { flagsOf } from '../arguments.js';
import { configsNamed } from '../config-file.js';
import { binaryOf, installedFolder } from '../installed.js';
import { testsInJson } from '../json-output.js';
import { aliasesOf, expressionsOf, globRules } from '../rules.js';
import type { Runner } from '../runner.js';

const JEST_GLOBALS = '@jest/globals';

const api = (scope: Scope): string => scope.imported(JEST_GLOBALS, 'jest');
const cleanUp: Dialect['cleanUp'] = (scope, action) => `${scope.helper('cleanUp', action)};`;

const dialect: Dialect = {
  ...expectStyle(JEST_GLOBALS),
  group: (scope) => scope.imported(JEST_GLOBALS, 'describe'),
  test: (scope) => scope.imported(JEST_GLOBALS, 'it'),
  cleanUp,
  afterEach: (scope) => scope.imported(JEST_GLOBALS, 'afterEach'),
  fakeClock: (scope, now) => [
    `${api(scope)}.useFakeTimers({ now: ${now}, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate', 'clearImmediate'] });`,
    cleanUp(scope, `() => ${api(scope)}.useRealTimers()`),
  ],
  tick: (scope, milliseconds) => `${api(scope)}.advanceTimersByTime(${milliseconds});`,
  record: (scope, callback) => `${api(scope)}.fn(${callback === '() => {}' && !scope.typescript ? '' : callback})`,
  calls: (_scope, callback) => `${callback}.mock.calls`,
  resetModules: (scope) => `${api(scope)}.resetModules();`,
  // Jest passes `jest` to each CommonJS module. Linters do not know that, and declaring it again is a syntax error.
  localName: (_specifier, name, format) => (name === 'jest' && format === 'commonjs' ? 'jestApi' : undefined),
  globalsFrom: JEST_GLOBALS,
  reloads: (all, { format }) => (format === 'commonjs' ? 'require' : all === 'module' ? 'import' : 'never'),
  require: (scope) => `${api(scope)}.requireActual`,
  copiesProcess: true,
};

export const jest: Runner = {
  name: 'jest',
  script: /(?<![\w.=-])(jest(\.js)?|(react-scripts|craco) test)(?![\w./-])/,
  configFiles: configsNamed('jest.config', 'json'),
  specifier: JEST_GLOBALS,
  globals: /\bjest\.|\.to(Be|Equal|StrictEqual|Throw)\b/,
  ask(home, config) {
    const rootDir = path.resolve(home, stringsOf(config.rootDir)[0] ?? '.');
    const expand = (name: string) => path.resolve(rootDir, name.replace(/^<rootDir>\/?/, ''));
    const roots = stringsOf(config.roots ?? '.').map(expand);
    const expressions = expressionsOf(config.testRegex);
    const ignored = expressionsOf(
      stringsOf(config.testPathIgnorePatterns).map((text) => text.replace('<rootDir>', '')),
    );
    const globs = stringsOf(config.testMatch ?? ['**/__tests__/**/*.[jt]s?(x)', '**/?(*.)+(spec|test).[jt]s?(x)']);
    const matched = globRules(
      rootDir,
      globs.map((glob) => glob.replace(/<rootDir>\/?/, '')),
    );
    const matches = (patterns: RegExp[], file: string) =>
      patterns.some((pattern) => pattern.test(`/${relativePath(home, file)}`));
    return {
      collects: (file) =>
        roots.some((folder) => isInside(folder, file)) &&
        !matches(ignored, file) &&
        (expressions.length > 0 ? matches(expressions, file) : matched.collects(file)),
      folders: [...matched.folders, ...roots],
      aliases: aliasesOf(
        Object.entries(recordOf(config.moduleNameMapper)).map(([find, to]) => [find, stringsOf(to)[0]]),
        (to) => (to.startsWith('<rootDir>') || path.isAbsolute(to) ? expand(to) : undefined),
      ),
      setup: stringsOf(config.setupFiles).map(expand),
    };
  },
  dialect,
  transforms: true,
  loader: (home, typed) => (runsNativeModules(home, typed) ? 'import' : 'own'),
  prefersGlobals: (root, typed) =>
    typed && !!installedFolder('@types/jest', root) && !installedFolder(JEST_GLOBALS, root),
  usesThreads(root) {
    const configs = readdirSync(root).filter((name) => /^(package\.json|jest\.config\.\w+)$/.test(name));
    return configs.some((name) => /worker-?threads/i.test(readText(path.join(root, name))));
  },
  command({ home, config, folder, format, typed, wordFor }) {
    const own = format === 'module' && runsNativeModules(home, typed) ? installedFolder('jest', home) : undefined;
    const start = own ? `node --experimental-vm-modules ${wordFor(path.join(own, 'bin/jest.js'))}` : 'npx jest';
    return `${start}${config} ${folder}`;
  },
  run: (file, { home, output }) => {
    const results = path.join(output, `${randomUUID()}.json`);
    const native = declaredFormat(file) === 'module' && !isTypeScript(file) ? ['--experimental-vm-modules'] : [];
    const ours = ['--runInBand', '--ci', '--forceExit', '--coverage=false', '--watchman=false', '--json'];
    const places = [`--outputFile=${results}`, `--cacheDirectory=${path.join(output, 'jest')}`];
    const flags = flagsOf(jest, home, /^(-c|--(config|env))$/);
    return {
      args: [...native, binaryOf('jest', home), ...ours, ...places, ...flags, '--runTestsByPath', file],
      read: () => testsInJson(results, file),
    };
  },
};

/** Whether jest leaves the package's ES modules as they are, rather than compiling them to CommonJS. */
function runsNativeModules(home: string, typed: boolean): boolean {
  const { type, scripts } = manifestFields(home);
  const commands = Object.values(Object(scripts)).join('\n');
  return type === 'module' && (/\bjest\b/.test(commands) ? commands.includes('experimental-vm-modules') : !typed);
}
