import path from 'node:path';
import picomatch from 'picomatch';
import { isFolder, isInside, relativePath } from '../../sandbox/paths.js';
/** What a runner's config and arguments say. Paths are absolute. */
export interface Rules {
  collects(file: string): boolean;
  /** Where it looks for tests. */
  readonly folders: readonly string[];
  readonly aliases?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
  readonly setup?: readonly string[];
  /** Whether its config tells it how to load TypeScript. */
  readonly compiles?: boolean;
}

export function plainRules(home: string, specs: readonly string[]): Rules {
  const anyTest = '**/*.test.*';
  return globRules(home, specs.length > 0 ? specs.map((spec) => within(home, spec, anyTest)) : [anyTest]);
}

export const within = (home: string, spec: string, files: string) =>
  isFolder(path.resolve(home, spec)) ? path.posix.join(spec, files) : spec;

export function globRules(base: string, patterns: readonly string[]): Rules {
  const globs = patterns.filter((glob) => glob && !glob.startsWith('!')).map((glob) => glob.replace(/^\.\//, ''));
  const ignore = patterns.filter((glob) => /^!./.test(glob)).map((glob) => glob.slice(1));
  const matches = picomatch(globs, { ignore, dot: true });
  return {
    collects: (file) => isInside(base, file) && matches(relativePath(base, file)),
    folders: globs
      .map((glob) => picomatch.scan(glob))
      .filter(({ isGlob }) => isGlob)
      .map((glob) => path.resolve(base, glob.base)),
  };
}

export function expressionsOf(field: unknown): RegExp[] {
  return [field].flat().flatMap((source) => {
    try {
      return typeof source === 'string' || source instanceof RegExp ? [new RegExp(source)] : [];
    } catch {
      return [];
    }
  });
}

/** The mappings that only replace a prefix, be it given as text or as `^prefix(.*)$`. */
export function aliasesOf(
  pairs: readonly unknown[][],
  locate: (to: string) => string | undefined,
): Record<string, string> {
  return Object.fromEntries(
    pairs.flatMap(([find, to]) => {
      if (typeof find !== 'string' || typeof to !== 'string') return [];
      const prefix = find.replace(/^\^|(\(\.[*+]\))?\$?$/g, '').replace(/\\(.)/g, '$1');
      const place = locate(to.replace(/\$1$/, ''));
      return prefix && place && !/[()|*[\]]/.test(prefix) && !place.includes('$1') ? [[prefix, place]] : [];
    }),
  );
}

export const optionValues = (args: readonly string[], name: RegExp): string[] =>
  args
    .flatMap((word) => (word.startsWith('-') ? word.split('=') : word))
    .filter((_, i, words) => name.test(words[i - 1] ?? ''));

/** The arguments that name tests: globs, and paths that are not an option's value. */
export function operandsOf(home: string, args: readonly string[]): string[] {
  const values = optionValues(args, /^(-r|--(require|import|loader|file|config|ignore|exclude|reporter|R))$/);
  return args.filter(
    (word) =>
      !word.startsWith('-') &&
      !values.includes(word) &&
      (/\*|\.[cm]?[jt]s$/.test(word) || isFolder(path.resolve(home, word))),
  );
}
