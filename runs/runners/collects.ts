import path from 'node:path';
import picomatch from 'picomatch';
import { globSync } from 'tinyglobby';
import { isFolder, isInside, relativePath } from '../../sandbox/paths.js';
import type { RunnerSetup } from './ask.js';
import type { Part } from './configuration.js';
import { RUNNERS } from './runners.js';

const SCRIPTS = '**/*.{js,cjs,mjs,jsx,ts,cts,mts,tsx}';

/** The script files of a folder, absolute and in order, without those of its dependencies. */
export const scriptsIn = (cwd: string): string[] =>
  globSync(SCRIPTS, { cwd, ignore: ['**/node_modules/**'], followSymbolicLinks: false })
    .map((name) => path.resolve(cwd, name))
    .sort();

/** Words as the shell hands them on when `files` exist. To sh, `**` is `*`; cmd.exe expands nothing. */
export function expanded({ home, start }: RunnerSetup, words: readonly string[], files: readonly string[]): string[] {
  return words.flatMap((word) => {
    if (process.platform === 'win32' || !start?.unquoted.includes(word)) return word;
    const matches = picomatch(word.replace(/^\.\//, '').replace(/\*{2,}/g, '*'), { nobrace: true, noext: true });
    const found = files.map((file) => relativePath(home, file)).filter((name) => matches(name));
    return found.length > 0 ? found : word;
  });
}

/** Gives the part of the runner's configuration that collects a file, if any does when `files` exist. */
export function collector(setup: RunnerSetup, files: readonly string[]): (file: string) => Part | undefined {
  const { home, configuration } = setup;
  const { narrows } = RUNNERS[setup.framework];
  const operands = expanded(setup, configuration.operands, files);
  const tests = configuration.parts.map((part) => {
    const specs = operands.map((spec) =>
      isFolder(path.resolve(home, spec)) ? path.posix.join(spec, part.inFolder ?? SCRIPTS) : spec,
    );
    const excluded = part.globs.filter((glob) => glob.startsWith('!'));
    const isMatch = matcher(part.base, narrows || specs.length === 0 ? part.globs : [...specs, ...excluded]);
    const [wanted, ignored] = [part.patterns, part.ignoredPatterns].map((own = []) => own.map((one) => RegExp(one)));
    return (file: string) =>
      (part.roots?.some((root) => isInside(root, file)) ?? true) &&
      !ignored!.some((pattern) => pattern.test(file)) &&
      (wanted!.some((pattern) => pattern.test(file)) || isMatch(file));
  });
  const isChosen = (file: string) =>
    !narrows || operands.length === 0 || operands.some((operand) => narrows(operand, file, home));
  return (file) => (isChosen(file) ? configuration.parts.find((_, at) => tests[at]!(file)) : undefined);
}

function matcher(base: string, patterns: readonly string[]): (file: string) => boolean {
  const relative = (glob: string) => glob.replace(`${base.replaceAll(path.sep, '/')}/`, '').replace(/^\.\//, '');
  const globs = patterns.filter((glob) => glob && !/^![^(]/.test(glob)).map(relative);
  const ignore = patterns.filter((glob) => /^![^(]/.test(glob)).map((glob) => relative(glob.slice(1)));
  const matches = picomatch(globs, { ignore, dot: true });
  return (file) => matches(relativePath(base, file)) || (!isInside(base, file) && matches(file));
}

/** Says of a file that is not there yet which part would collect it, and whether it would stop others from running. */
export function prospects(setup: RunnerSetup): (file: string) => { part?: Part; displaces: boolean } {
  if (!setup.start?.unquoted.length) {
    const collects = collector(setup, []);
    return (file) => ({ part: collects(file), displaces: false });
  }
  const files = scriptsIn(setup.home);
  const before = files.filter(collector(setup, files));
  return (file) => {
    const collects = collector(setup, [...files, file]);
    return { part: collects(file), displaces: !before.every(collects) };
  };
}

/** The part that a new test file would run in, or else the one nearest to it. */
export function partFor(setup: RunnerSetup, file: string): Part | undefined {
  return prospects(setup)(file).part ?? setup.configuration.parts.findLast(({ base }) => isInside(base, file));
}

/** Where the runner looks for tests. */
export function searchedFolders({ home, configuration: { operands, parts } }: RunnerSetup): string[] {
  const baseOf = (base: string, glob: string) => path.resolve(base, picomatch.scan(glob).base);
  return [
    ...operands.map((operand) => baseOf(home, operand)).filter((place) => isFolder(place) || !path.extname(place)),
    ...parts.flatMap(({ base, globs, roots = [] }) => [
      ...globs.filter((glob) => !glob.startsWith('!') && picomatch.scan(glob).isGlob).map((glob) => baseOf(base, glob)),
      ...roots,
    ]),
  ];
}
