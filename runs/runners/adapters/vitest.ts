import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Scope } from '../../../engine/code/scope.js';
import type { Dialect } from '../../../engine/dialects/dialect.js';
import { expectStyle } from '../../../engine/dialects/expect-style.js';
import { isFolder, readText, relativePath } from '../../../sandbox/paths.js';
import { flagsAmong, operandsOf } from '../arguments.js';
import { aliasesOf, type Part } from '../configuration.js';
import { binaryOf, installedFolder } from '../installed.js';
import { testsInJson } from '../json-output.js';
import { domOf, probe } from '../probe.js';
import { type Asking, configsNamed, type Runner } from '../runner.js';

/** What `probes/vitest.ts` prints. */
interface Probed {
  readonly filter: string[];
  readonly files: string[];
  readonly projects: readonly ProjectConfig[];
}

interface ProjectConfig extends Record<'include' | 'exclude' | 'setupFiles', string[]> {
  readonly root: string;
  readonly dir?: string;
  readonly env?: Record<string, unknown>;
  readonly aliases: unknown[][];
  readonly environment: string;
  readonly environmentOptions?: Record<string, { url?: string } | undefined>;
}

/** The flags of the test script that say how a file runs. */
const SETTINGS = /^(-c|-r|--(config|root|dir|environment|mode|project|workspace))$/;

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
  mocks: vi,
  resetModules: (scope) => `${vi(scope)}.resetModules();`,
  loadScript: (scope) =>
    `async () => { ${vi(scope)}.resetModules(); await import(script); await ${vi(scope)}.dynamicImportSettled(); }`,
  // Vitest leaves installed packages, and whatever is required, to Node.
  reloads: (all, { installed }) => (all !== 'module' ? undefined : installed ? 'never' : 'import'),
};

const askAll = (asking: Asking) => probe<Probed>('vitest', asking, asking.start?.args ?? []);

function partOf(config: ProjectConfig): Part {
  const { root, environment, environmentOptions: options } = config;
  const variables = Object.entries(config.env ?? {}).filter(([, value]) => typeof value === 'string');
  const url = (options?.jsdom ?? options?.happyDOM)?.url ?? 'http://localhost:3000';
  return {
    base: path.resolve(root, config.dir ?? '.'),
    globs: [...config.include, ...config.exclude.map((glob) => `!${glob}`)],
    aliases: aliasesOf(config.aliases, (to) => {
      if (to.startsWith('.')) return path.resolve(root, to);
      if (!path.isAbsolute(to) || to.includes('@fs')) return undefined;
      // Vite takes `/src` from the project's root.
      return isFolder(path.join(root, to)) ? path.join(root, to) : to;
    }),
    env: Object.fromEntries(variables) as Record<string, string>,
    setup: config.setupFiles,
    dom: domOf(environment, [root, installedFolder('vitest', root) ?? root], url),
  };
}

export const vitest: Runner<'vitest'> = {
  name: 'vitest',
  isProgram: (name) => name === 'vitest',
  configFiles: ['vitest.config', 'vitest.workspace', 'vite.config'].flatMap((stem) => configsNamed(stem)),
  specifier: 'vitest',
  globals: /\bvi\.|\.to(Be|Equal|StrictEqual|Throw)\b/,
  assume: (home, args) => ({
    operands: operandsOf(home, args),
    parts: [{ base: home, globs: ['**/*.{test,spec}.?(c|m)[jt]s?(x)'] }],
  }),
  async ask(asking) {
    const { filter, projects } = await askAll(asking);
    return { operands: filter, parts: projects.map(partOf) };
  },
  list: async (asking) => (await askAll(asking)).files.map((file) => path.resolve(file)),
  narrows: (operand, file, home) =>
    relativePath(home, file)
      .toLowerCase()
      .includes(operand.replace(/^\.\/?/, '').toLowerCase()),
  dialect,
  transforms: true,
  importsOnly: true,
  // Here `import.meta.env` is `process.env`.
  variables: { BASE_URL: '/', DEV: '1', MODE: 'test', PROD: '', SSR: '1' },
  loader: () => 'import',
  usesThreads: () => true,
  command: ({ start, folder, words }) => `npx vitest run${words(flagsAmong(start?.args, SETTINGS))} ${folder}`,
  runsSeveral: true,
  run: (files, { home, start, output, testLimitMs }) => {
    const results = path.join(output, `${randomUUID()}.json`);
    const ours = ['--pool=forks', '--coverage.enabled=false', '--bail=0', '--reporter=json', `--outputFile=${results}`];
    const own = [...flagsAmong(start?.args, SETTINGS), ...(start?.args.filter((word) => word === '--dom') ?? [])];
    const usesGlobals =
      start?.args.includes('--globals') || files.some((file) => !/['"]vitest['"]/.test(readText(file)));
    const more = [...(usesGlobals ? ['--globals'] : []), ...(testLimitMs ? [`--testTimeout=${testLimitMs}`] : [])];
    return {
      args: [binaryOf('vitest', home), 'run', ...files, ...ours, ...own, ...more],
      read: (_, file) => testsInJson(results, file),
    };
  },
};
