import type { Dialect } from '../../engine/dialects/dialect.js';
import type { Loader } from '../../engine/print/suite/imports.js';
import type { Configuration } from './configuration.js';
import type { TestResult } from './file-result.js';
import type { Ended } from './launch.js';
import type { Start } from './test-script.js';

/** A runner that is being asked. All paths are the user's. */
export interface Asking {
  readonly home: string;
  readonly start: Start | undefined;
  /** Runs Node contained, in the copy of `home`, and gives what it prints. */
  print(args: readonly string[]): Promise<string>;
  /** The same, for the JSON that it prints last. */
  run<Answer>(args: readonly string[]): Promise<Answer>;
}

/** All paths are in the copy. */
export interface Setting {
  readonly home: string;
  readonly start: Start | undefined;
  /** For the runner's results. */
  readonly output: string;
  /** Whether Node cannot load the subject as it is. */
  readonly needsCompiler: boolean;
  /** For one test, in the place of the runner's own. */
  readonly testLimitMs?: number | undefined;
  configuration(): Promise<Configuration>;
}

/** The arguments for Node that run test files, and how to read what that gave for each: its tests, or why it has none. */
export interface Invocation {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  read(ended: Ended, file: string): TestResult[] | string;
}

/** All that fossick knows of one test runner: how to detect it, ask it, print for it, run it and read its results. */
export interface Runner<Name extends string = string> {
  readonly name: Name;
  /** Whether a command of a script starts it. */
  isProgram(name: string, args: readonly string[]): boolean;
  /** Their presence says that the package uses it. Only the runner reads them. */
  readonly configFiles: readonly string[];
  /** What a test file imports it by. */
  readonly specifier: string;
  /** What gives away a file that uses its globals, if it has any. */
  readonly globals?: RegExp;
  /** Its configuration when it has no config, and what it says itself. */
  assume(home: string, args: readonly string[]): Configuration;
  ask?(asking: Asking): Promise<Configuration>;
  list?(asking: Asking): Promise<string[]>;
  /** Whether an operand picks a file from those that the config collects. Without this, operands replace those. */
  narrows?(operand: string, file: string, home: string): boolean;
  /** What it adds to the environment for the subject to read. */
  readonly variables?: Readonly<Record<string, string>>;

  readonly dialect: Dialect;
  /** What the installed version needs instead. */
  dialectIn?(home: string): Dialect;
  /** Changes a written file for the installed version. */
  adapt?(text: string, home: string): string;
  /** A matcher that can fail on equal values, and what to try in its place. */
  readonly looser?: readonly [strict: string, loose: string];
  /** What opens the name of a file that it does not take for a test. */
  readonly helperPrefix?: string;
  /** It compiles the tests and the subject, and resolves their imports itself. */
  readonly transforms?: true;
  /** It cannot be required. */
  readonly importsOnly?: true;
  /** How a test file that imports can load a module later, where that does not follow from the file's format. */
  loader?(home: string, typed: boolean): Loader;
  prefersGlobals?(root: string, typed: boolean): boolean;
  /** Whether tests may run in a worker thread, where setting `TZ` does nothing. */
  usesThreads?(root: string): boolean;

  /** The shell command with which the user runs the written tests. */
  command(parts: CommandParts): string;
  /** What it tries of its own accord, and does without when that is refused. */
  readonly triesItself?: RegExp;
  /** `run` takes several files at once. Otherwise it is given one. */
  readonly runsSeveral?: true;
  run(files: readonly string[], setting: Setting): Invocation | Promise<Invocation>;
}

/** What it takes to load the subject, besides Node. tsx cannot emit decorator metadata. */
export type Needs = 'nothing' | 'compiler' | 'metadata';

/** `folder` and `glob` are ready for the shell. */
export interface CommandParts {
  readonly home: string;
  readonly start: Start | undefined;
  readonly folder: string;
  readonly glob: string;
  readonly suffix: string;
  readonly format: 'commonjs' | 'module';
  readonly typed: boolean;
  readonly needs: Needs;
  readonly compiles: boolean | undefined;
  readonly hasTsx: boolean;
  readonly withTsNode: boolean;
  /** Words for the shell, each after a space. */
  words(words: readonly string[]): string;
}

export const configsNamed = (stem: string, ...more: string[]) =>
  ['js', 'ts', 'mjs', 'cjs', 'mts', 'cts', ...more].map((extension) => `${stem}.${extension}`);
