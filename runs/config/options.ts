import type { Component } from '../../engine/model/components.js';
import type { StrategyName } from '../../engine/strategies/strategies.js';
import type { Framework } from '../runners/runners.js';

export const SANDBOXES = ['auto', 'vm2', 'process'] as const;
export type SandboxChoice = (typeof SANDBOXES)[number];

export const FAIL_CONDITIONS = ['findings', 'new-findings', 'changes'] as const;
export type FailCondition = (typeof FAIL_CONDITIONS)[number];

/** What a flag, a key of the config and an option of the API can each set. */
export interface Options {
  /** The wall clock of the whole run: `'500ms'`, `'20s'`, `'5m'`, `'8h'`, or a number of milliseconds. */
  readonly budget?: string | number;
  /** Stop by count. Without a budget, the same seed and jobs then give the same tests. */
  readonly maxSequences?: number;
  readonly seed?: number;
  /** Processes that search side by side. By default, one for each core. */
  readonly jobs?: number;
  /** Globs over operation ids and file paths: test only these. */
  readonly only?: string | readonly string[];
  /** Globs over operation ids and file paths: leave these out. */
  readonly omit?: string | readonly string[];
  readonly strategy?: StrategyName;
  readonly disable?: readonly Component[];
  readonly sandbox?: SandboxChoice;
  /** By default, the one that the project uses. */
  readonly framework?: Framework;
  /** The folder for the regression tests. */
  readonly out?: string;
  /** The folder for `report.json`, `index.html` and the findings. */
  readonly reportDir?: string;
  /** Rewrite generated tests that no longer pass. */
  readonly update?: boolean;
  /** Write a whole suite, and not only what the project's own tests miss. */
  readonly standalone?: boolean;
  /** Do not run the project's own tests at all. */
  readonly ignoreTests?: boolean;
  /** Test only what differs from this git ref. */
  readonly changed?: string;
  /** Also write the findings that rest on doubtful input. */
  readonly doubtful?: boolean;
  readonly failOn?: readonly FailCondition[];
  /** The least branch coverage, in percent, that counts as a success. */
  readonly minCoverage?: number;
}

/** The content of `fossick.config.*`. Its paths are relative to its own folder. */
export interface Config extends Options {
  /** With its unit. */
  readonly budget?: string;
  /** Environment variables for the code under test. */
  readonly env?: Readonly<Record<string, string | number | boolean>>;
  /** Modules to load before the code under test. */
  readonly setup?: string | readonly string[];
  /** `false` forbids doubles. The packages in `replace` are never loaded, and those in `keep` are never replaced. */
  readonly doubles?: false | { readonly replace?: readonly string[]; readonly keep?: readonly string[] };
  /** The ids of findings that are not to be reported, each with the reason. */
  readonly accept?: Readonly<Record<string, string>>;
  /** Values to try, by parameter name (`email`) or operation id (`Queue#push`). */
  readonly samples?: Readonly<Record<string, readonly PlainValue[]>>;
  /** Functions that build a value, by the name of its type. */
  readonly factories?: Readonly<Record<string, () => unknown>>;
  /** Checks of every object of a type, by its name. One fails by throwing or by returning `false`. */
  readonly invariants?: Readonly<Record<string, Invariant>>;
}

/** Declared as a method, so that the parameter may be annotated with the user's own type. */
export type Invariant = { check(value: unknown): unknown }['check'];

export type PlainValue =
  string | number | boolean | null | readonly PlainValue[] | { readonly [key: string]: PlainValue };

/** The options of one call of the API. Its paths are relative to `cwd`. */
export interface RunOptions extends Options {
  /** A package folder (by default `cwd`), a file, a glob or an installed package's name. */
  readonly target?: string;
  readonly cwd?: string;
  /** The config file, where it is not the one beside the target. */
  readonly config?: string;
  /** @internal The `performance.now()` from which the budget counts. By default, the moment of the call. */
  readonly startedAt?: number;
  /** @internal They were typed on the command line, so messages name them as flags. */
  readonly areFlags?: boolean;
}
