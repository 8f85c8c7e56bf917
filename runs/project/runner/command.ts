import path from 'node:path';
import { ancestors, isFile, manifestFields, relativePath } from '../../../sandbox/modules/paths.js';
import type { TestLayout } from '../project.js';
import type { Runner } from './runner.js';

/** A word for the shell of this system. */
function quote(word: string): string {
  if (/^[\p{L}\p{N}_@./:+=-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

const installed = (home: string, file: string) =>
  ancestors(home)
    .map((folder) => path.join(folder, 'node_modules', file))
    .find(isFile);

/** Whether jest leaves the package's ES modules as they are, rather than compiling them to CommonJS. */
export function runsNativeModules(home: string, typed: boolean): boolean {
  const { type, scripts } = manifestFields(home);
  const commands = Object.values(Object(scripts)).join('\n');
  return type === 'module' && (/\bjest\b/.test(commands) ? commands.includes('experimental-vm-modules') : !typed);
}

/** What it takes to load the subject, besides Node. tsx cannot emit decorator metadata. */
export type Needs = 'nothing' | 'compiler' | 'metadata';

/** The command that runs the written tests, as typed in `cwd`. */
export function commandFor(runner: Runner, layout: Omit<TestLayout, 'command'>, needs: Needs, cwd: string): string {
  const { framework, home } = runner;
  const typed = layout.language === 'typescript';
  const hasTsx = installed(home, 'tsx/package.json') !== undefined;
  const withTsNode =
    typed &&
    installed(home, 'ts-node/package.json') &&
    manifestFields(home).type !== 'module' &&
    (needs === 'metadata' || !hasTsx);
  const from = (file: string) => (relativePath(home, file) || '.').replace(/^-/, './-');
  const folder = from(layout.folder);
  const glob = quote(`${folder}/**/*${layout.suffix}`);
  const config = runner.configFile ? ` --config ${quote(from(runner.configFile))}` : '';

  function node(): string {
    // Node 20 takes no globs and finds only JavaScript in a folder; later versions take no folders.
    const onNode20 =
      !typed && layout.suffix.startsWith('.test.') ? quote(folder) : `${quote(folder)}/*${layout.suffix}`;
    const files = process.versions.node.startsWith('20.') ? onNode20 : glob;
    if (needs === 'nothing') return `node --test ${files}`;
    if (withTsNode && needs === 'metadata') return `node --require ts-node/register/transpile-only --test ${files}`;
    return `npx ${hasTsx ? '' : '--yes '}tsx --test ${files}`;
  }

  function jest(): string {
    const native = layout.format === 'module' && runsNativeModules(home, typed);
    const script = native ? installed(home, 'jest/bin/jest.js') : undefined;
    const start = script ? `node --experimental-vm-modules ${quote(from(script))}` : 'npx jest';
    return `${start}${config} ${quote(folder)}`;
  }

  function mocha(): string {
    const compiler = withTsNode ? ' --require ts-node/register' : ' --import=tsx';
    return `npx mocha${config}${needs !== 'nothing' && !runner.compiles ? compiler : ''} ${glob}`;
  }

  function tap(): string {
    const manifest = installed(home, 'tap/package.json');
    const isOld = manifest && Number.parseInt(String(manifestFields(path.dirname(manifest)).version), 10) < 18;
    // By default tap fails a suite that covers less than everything.
    return `npx tap ${isOld ? '--no-check-coverage' : '--allow-incomplete-coverage'} ${glob}`;
  }

  const vitest = () => `npx vitest run${config} ${quote(folder)}`;

  const command = { node, jest, mocha, vitest, tap }[framework]();
  const way = path.relative(cwd, home);
  return way ? `cd ${quote(way.replace(/^-/, './-'))} && ${command}` : command;
}
