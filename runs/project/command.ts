import path from 'node:path';
import { manifestFields, relativePath } from '../../sandbox/paths.js';
import type { RunnerSetup } from '../runners/ask.js';
import { installedFolder } from '../runners/installed.js';
import type { Needs } from '../runners/runner.js';
import { RUNNERS } from '../runners/runners.js';
import type { TestLayout } from './project.js';

/** The variables of a test script without which its modules would not load. */
const LOADING = /^(NODE_PATH|TS_NODE_\w+)$/;

/** A word for the shell of this system. */
function quote(word: string): string {
  if (/^[\p{L}\p{N}_@./:+=-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The command that runs the written tests, as typed in `cwd`. */
export function commandFor(
  runner: RunnerSetup,
  layout: Omit<TestLayout, 'command'>,
  needs: Needs,
  cwd: string,
): string {
  const {
    framework,
    home,
    start,
    configuration: { compiles },
  } = runner;
  const { suffix, format } = layout;
  const typed = layout.language === 'typescript';
  const hasTsx = installedFolder('tsx', home) !== undefined;
  const hasTsNode = installedFolder('ts-node', home) !== undefined && manifestFields(home).type !== 'module';
  const from = (file: string) => (relativePath(home, file) || '.').replace(/^-/, './-');
  const command = RUNNERS[framework].command({
    ...{ home, start, suffix, format, typed, needs, compiles, hasTsx },
    withTsNode: typed && hasTsNode && (needs === 'metadata' || !hasTsx),
    folder: quote(from(layout.folder)),
    glob: quote(`${from(layout.folder)}/**/*${suffix}`),
    words: (words) => words.map((word) => ` ${quote(word)}`).join(''),
  });
  const way = path.relative(cwd, home);
  const settings = Object.entries(process.platform === 'win32' ? {} : (start?.env ?? {}))
    .filter(([name]) => LOADING.test(name))
    .map(([name, value]) => `${name}=${quote(value)} `);
  return `${way ? `cd ${quote(way.replace(/^-/, './-'))} && ` : ''}${settings.join('')}${command}`;
}

/** cmd.exe expands no globs, and nor does Node 20. So on Windows, a command that ends in a bare one names the files. */
export function commandWith({ command, suffix }: TestLayout, files: readonly string[], platform = process.platform) {
  const [glob, folder] = /("[^"]*"|\S+)\/\*[\w.-]+$/.exec(command) ?? [];
  if (platform !== 'win32' || !glob?.endsWith(suffix) || files.length === 0) return command;
  return command.slice(0, -glob.length) + files.map((file) => `${folder}/${quote(path.basename(file))}`).join(' ');
}
