import type { Dom } from '../../sandbox/modules/dom.js';

/** What a runner makes of its config and its arguments. Plain data, with absolute paths. */
export interface Configuration {
  /** The arguments, or their like in the config, that choose files. */
  readonly operands: readonly string[];
  /** One for each of its projects. */
  readonly parts: readonly Part[];
  /** Whether its config tells it how to load TypeScript. */
  readonly compiles?: boolean;
  /** Whatever else its adapter needs in order to run it. */
  readonly options?: Readonly<Record<string, unknown>>;
}

/** A set of test files that run in the same way. */
export interface Part {
  /** The folder that `globs` start from. */
  readonly base: string;
  /** One that opens with `!` excludes. */
  readonly globs: readonly string[];
  /** What an operand that is a folder stands for within it. */
  readonly inFolder?: string;
  /** Regular expressions for whole paths, which include and exclude files. */
  readonly patterns?: readonly string[];
  readonly ignoredPatterns?: readonly string[];
  /** It looks nowhere else. */
  readonly roots?: readonly string[];
  readonly aliases?: Readonly<Record<string, string>>;
  readonly env?: Readonly<Record<string, string>>;
  readonly setup?: readonly string[];
  readonly dom?: Dom | undefined;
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
      return prefix && place && !/[()|*?[\]]/.test(prefix) && !place.includes('$1') ? [[prefix, place]] : [];
    }),
  );
}
