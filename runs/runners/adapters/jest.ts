import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { JEST_GLOBALS, jestDialect, olderJestDialect } from '../../../engine/dialects/jest.js';
import { declaredFormat, isTypeScript } from '../../../sandbox/compile/format.js';
import { manifestFields, readText, relativePath } from '../../../sandbox/paths.js';
import { flagsAmong, operandsOf } from '../arguments.js';
import { aliasesOf, type Part } from '../configuration.js';
import { binaryOf, installedFolder, majorOf } from '../installed.js';
import { testsInJson } from '../json-output.js';
import { domOf } from '../probe.js';
import { type Asking, configsNamed, type Runner } from '../runner.js';
import type { Start } from '../test-script.js';

/** What `--showConfig` prints. */
interface Shown {
  readonly globalConfig: { readonly nonFlagArgs?: string[]; readonly testPathPattern?: string };
  readonly configs: readonly ProjectConfig[];
}

interface ProjectConfig
  extends Record<'roots' | 'testMatch' | 'testRegex' | 'testPathIgnorePatterns' | 'setupFiles', string[]> {
  readonly rootDir: string;
  readonly runner?: string;
  readonly moduleNameMapper: [string, string | string[]][];
  readonly testEnvironment: string;
  readonly testEnvironmentOptions?: { readonly url?: string };
  readonly testURL?: string;
}

/** The packages whose command `test` makes a config and starts jest with it. */
const WRAPPERS: Readonly<Record<string, string>> = { 'react-scripts': 'react-scripts', craco: '@craco/craco' };
/** The flags of the test script that say how a file runs. */
const SETTINGS = /^(-c|--(config|env|testEnvironment|rootDir|preset|setupFiles\w*|testMatch|testRegex|roots))$/;
const QUIET = ['--ci', '--watchAll=false', '--watchman=false'];

function programOf(home: string, start: Start | undefined): string[] {
  const wrapper = WRAPPERS[start?.program ?? ''];
  return wrapper ? [binaryOf(wrapper, home), 'test'] : [binaryOf('jest', home)];
}

function askWith<Answer>({ home, start, run }: Asking, ...flags: string[]): Promise<Answer> {
  const own = start?.args.filter((word, i) => !/^--(watch|ci$)/.test(word) && (i > 0 || !WRAPPERS[start.program]));
  return run([...programOf(home, start), ...(own ?? []), ...QUIET, ...flags]);
}

function partOf(config: ProjectConfig): Part {
  const { rootDir, testEnvironment, testEnvironmentOptions, testURL } = config;
  const pairs = Object.values(config.moduleNameMapper).map(([find, to]) => [find, [to].flat()[0]]);
  return {
    base: rootDir,
    roots: config.roots,
    globs: config.testMatch,
    patterns: config.testRegex,
    ignoredPatterns: config.testPathIgnorePatterns,
    aliases: aliasesOf(pairs, (to) => (path.isAbsolute(to) ? to : undefined)),
    setup: config.setupFiles,
    dom: domOf(
      testEnvironment.replace(/^.*node_modules/, ''),
      [path.dirname(testEnvironment)],
      testEnvironmentOptions?.url ?? testURL ?? 'http://localhost/',
    ),
  };
}

export const jest: Runner<'jest'> = {
  name: 'jest',
  isProgram: (name, [first]) => name === 'jest' || (Object.hasOwn(WRAPPERS, name) && first === 'test'),
  configFiles: configsNamed('jest.config', 'json'),
  specifier: JEST_GLOBALS,
  globals: /\bjest\.|\.to(Be|Equal|StrictEqual|Throw)\b/,
  assume: (home, args) => ({
    operands: operandsOf(home, args),
    parts: [{ base: home, globs: ['**/__tests__/**/*.[jt]s?(x)', '**/?(*.)+(spec|test).[jt]s?(x)'] }],
  }),
  async ask(asking) {
    const { globalConfig, configs } = await askWith<Shown>(asking, '--showConfig');
    const flagged = flagsAmong(asking.start?.args, /^--testPathPatterns?$/).map((word) => word.replace(/^--\w+=?/, ''));
    return {
      operands: [...(globalConfig.nonFlagArgs ?? []), ...flagged].filter(Boolean),
      // Other runners lint or type-check the files that they collect.
      parts: configs.filter(({ runner = '' }) => !/jest-runner-/.test(runner)).map(partOf),
    };
  },
  list: (asking) => askWith(asking, '--listTests', '--json'),
  narrows(operand, file, home) {
    try {
      return [file, `./${relativePath(home, file)}`].some((name) => RegExp(operand, 'i').test(name));
    } catch {
      // Jest passes over a pattern that is not valid.
      return true;
    }
  },
  dialect: jestDialect,
  dialectIn: (home) => (majorOf('jest', home) < 28 ? olderJestDialect : jestDialect),
  adapt: (text, home) =>
    majorOf('jest', home) < 28 ? text.replace(/^((?:const .*require\(|import .*from )['"])node:/gm, '$1') : text,
  // A test's objects are of another realm than those that Node's own functions make.
  looser: ['toStrictEqual', 'toEqual'],
  transforms: true,
  loader: (home, typed) => (runsNativeModules(home, typed) ? 'import' : 'own'),
  prefersGlobals: (root, typed) =>
    majorOf('jest', root) < 26 ||
    (typed &&
      !!installedFolder('@types/jest', root) &&
      (!installedFolder(JEST_GLOBALS, root) || majorOf('jest', root) < 28)),
  usesThreads(root) {
    const configs = readdirSync(root).filter((name) => /^(package\.json|jest\.config\.\w+)$/.test(name));
    return configs.some((name) => /worker-?threads/i.test(readText(path.join(root, name))));
  },
  command({ home, start, folder, format, typed, words }) {
    const settings = words(flagsAmong(start?.args, /^(-c|--(config|env|rootDir))$/));
    if (start && WRAPPERS[start.program]) return `npx ${start.program} test --watchAll=false${settings} ${folder}`;
    const own = format === 'module' && runsNativeModules(home, typed) ? installedFolder('jest', home) : undefined;
    const program = own && words([relativePath(home, path.join(own, 'bin/jest.js'))]);
    return `${program ? `node --experimental-vm-modules${program}` : 'npx jest'}${settings} ${folder}`;
  },
  triesItself: /^\w+ (watchman|find)$/,
  runsSeveral: true,
  run: (files, { home, start, output, testLimitMs }) => {
    const results = path.join(output, `${randomUUID()}.json`);
    const isNative = files.some((file) => declaredFormat(file) === 'module' && !isTypeScript(file));
    const nodeFlags = start?.nodeFlags ?? (isNative ? ['--experimental-vm-modules'] : []);
    const ours = [...QUIET, '--runInBand', '--forceExit', '--coverage=false', '--bail=0', '--json'];
    const places = [`--outputFile=${results}`, `--cacheDirectory=${path.join(output, 'jest')}`];
    const flags = [...flagsAmong(start?.args, SETTINGS), ...(testLimitMs ? [`--testTimeout=${testLimitMs}`] : [])];
    return {
      args: [...nodeFlags, ...programOf(home, start), ...flags, ...ours, ...places, '--runTestsByPath', ...files],
      read: (_, file) => testsInJson(results, file),
    };
  },
};

/** Whether jest leaves the package's ES modules as they are, rather than compiling them to CommonJS. */
function runsNativeModules(home: string, typed: boolean): boolean {
  const { type, scripts } = manifestFields(home);
  const commands = Object.values(Object(scripts)).join('\n');
  return type === 'module' && (/\bjest\b/.test(commands) ? commands.includes('experimental-vm-modules') : !typed);
}
