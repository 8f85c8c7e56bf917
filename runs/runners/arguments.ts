import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtFile } from '../../sandbox/built.js';
import { isTypeScript } from '../../sandbox/compile/format.js';
import { isFolder } from '../../sandbox/paths.js';
import { installedFolder } from './installed.js';
import type { Setting } from './runner.js';
import type { Start } from './test-script.js';

/** The flags by which Node loads something first. */
export const PRELOADS = /^(-r|--(require|import|(experimental-)?loader))$/;
export const STRIPS_TYPES = /^--experimental-(strip|transform)-types$/;
/** The name of something that lets Node load TypeScript. */
export const COMPILER = /\b(tsx?|tsm|tsimp|swc|babel|esbuild|sucrase|jiti)\b|-types$/;

/** The script's own flags for Node, and where those do not load the files, the project's tsx or else our own jiti. */
export function nodeFlagsFor(files: readonly string[], { home, needsCompiler, start }: Setting): string[] {
  const words = [...(start?.nodeFlags ?? []), ...(start?.args ?? [])];
  const own = [...flagsAmong(words, PRELOADS), ...words.filter((word) => STRIPS_TYPES.test(word))];
  const isCompiled = COMPILER.test([...own, start?.env.NODE_OPTIONS].join(' ').trim());
  if (isCompiled || (!needsCompiler && !files.some(isTypeScript))) return own;
  if (leavesTypesToNode(start) && files.every(isTypeScript)) return own;
  if (installedFolder('tsx', home)) return [...own, '--import=tsx'];
  return [...own, `--import=${pathToFileURL(builtFile('runs/runners/load-typescript.js')).href}`];
}

/** Whether this Node runs TypeScript by itself. */
export const stripsTypes = (): boolean => Boolean(Reflect.get(process.features, 'typescript'));

/** Whether a script runs TypeScript by Node's own type stripping, which wants `.ts` in each import. */
export function leavesTypesToNode(start: Start | undefined): boolean {
  if (!start || !/^(node|_?mocha|tape)$/.test(start.program)) return false;
  const words = [...start.nodeFlags, ...start.args, ...(start.env.NODE_OPTIONS?.split(' ') ?? [])];
  const isCompiled = COMPILER.test(flagsAmong(words, PRELOADS).join(' '));
  return !isCompiled && (stripsTypes() || words.some((word) => STRIPS_TYPES.test(word)));
}

/** The options that `names` matches, each with its value. */
export function flagsAmong(words: readonly string[] = [], names: RegExp): string[] {
  const isValue = (word: string, i: number) => !word.startsWith('-') && names.test(words[i - 1] ?? '');
  return words.filter((word, i) => names.test(word.split('=')[0]!) || isValue(word, i));
}

export const optionValues = (args: readonly string[], name: RegExp): string[] =>
  args
    .flatMap((word) => (word.startsWith('-') ? word.split('=') : word))
    .filter((_, i, words) => name.test(words[i - 1] ?? ''));

/** The arguments that name tests: globs, and paths that are not an option's value. */
export function operandsOf(home: string, args: readonly string[]): string[] {
  const values = optionValues(
    args,
    /^(-[rcR]|--(require|import|(experimental-)?loader|file|config|ignore|exclude|dir|root|(test-)?reporter|test-coverage-\w+|coverage\..*))$/,
  );
  return args.filter(
    (word) =>
      !word.startsWith('-') &&
      !values.includes(word) &&
      (/\*|\.[cm]?[jt]s$/.test(word) || isFolder(path.resolve(home, word))),
  );
}
