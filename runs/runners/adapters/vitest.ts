import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Scope } from '../../../engine/code/scope.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { expectStyle } from '../../../engine/dialects/expect-style.js';
import { isFolder, readText } from '../../../sandbox/paths.js';
import { recordOf, stringsOf } from '../../package-json.js';
import { flagsOf } from '../arguments.js';
import { configsNamed } from '../config-file.js';
import { binaryOf } from '../installed.js';
import { testsInJson } from '../json-output.js';
import { aliasesOf, globRules } from '../rules.js';
import type { Runner } from '../runner.js';

const vi = (scope: Scope): string => scope.imported('vitest', 'vi');
const cleanUp: Dialect['cleanUp'] = (scope, action) => `${scope.imported('vitest', 'onTestFinished')}(${action});`;

const dialect: Dialect = {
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
  // Vitest leaves installed packages, and whatever is required, to Node.
  reloads: (all, { installed }) => (all !== 'module' ? undefined : installed ? 'never' : 'import'),
};

export const vitest: Runner = {
  name: 'vitest',
  script: /(?<![\w.=-])vitest(?![\w./-])/,
  configFiles: [...configsNamed('vitest.config'), ...configsNamed('vite.config')],
  specifier: 'vitest',
  globals: /\bvi\.|\.to(Be|Equal|StrictEqual|Throw)\b/,
  ask(home, config) {
    const test = recordOf(config.test);
    const base = path.resolve(home, stringsOf([test.root, config.root])[0] ?? '.');
    const include = stringsOf(test.include);
    const aliases = [recordOf(config.resolve).alias, test.alias].flatMap((alias) =>
      Array.isArray(alias)
        ? alias.map(recordOf).map(({ find, replacement }) => [find instanceof RegExp ? find.source : find, replacement])
        : Object.entries(recordOf(alias)),
    );
    return {
      ...globRules(path.resolve(base, stringsOf(test.dir)[0] ?? '.'), [
        ...(include.length > 0 ? include : ['**/*.{test,spec}.?(c|m)[jt]s?(x)']),
        ...stringsOf(test.exclude).map((glob) => `!${glob}`),
      ]),
      // Vite takes `/src` from the project's root.
      aliases: aliasesOf(aliases, (to) => {
        if (to.startsWith('.')) return path.resolve(base, to);
        return !path.isAbsolute(to) ? undefined : isFolder(path.join(base, to)) ? path.join(base, to) : to;
      }),
      env: Object.fromEntries(
        Object.entries(recordOf(test.env)).flatMap(([name, value]) => stringsOf(value).map((text) => [name, text])),
      ),
      setup: stringsOf(test.setupFiles).map((name) => path.resolve(base, name)),
    };
  },
  dialect,
  transforms: true,
  importsOnly: true,
  // Here `import.meta.env` is `process.env`.
  variables: { BASE_URL: '/', DEV: '1', MODE: 'test', PROD: '', SSR: '1' },
  looksUpForConfig: true,
  loader: () => 'import',
  usesThreads: () => true,
  command: ({ config, folder }) => `npx vitest run${config} ${folder}`,
  run: (file, { home, output }) => {
    const results = path.join(output, `${randomUUID()}.json`);
    const ours = ['--pool=forks', '--coverage.enabled=false', '--reporter=json', `--outputFile=${results}`];
    const flags = flagsOf(vitest, home, /^(-c|--(config|environment))$/);
    const globals = /['"]vitest['"]/.test(readText(file)) ? [] : ['--globals'];
    return {
      args: [binaryOf('vitest', home), 'run', file, ...ours, ...flags, ...globals],
      read: () => testsInJson(results, file),
    };
  },
};
