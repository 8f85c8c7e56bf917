import type { Dialect } from '../../engine/dialects/dialect.js';
import type { Framework } from '../../engine/model/options.js';
import type { Loader } from '../../engine/print/suite/imports.js';
import type { TestResult } from './file-result.js';
import type { Ended } from './launch.js';
import type { Rules } from './rules.js';

/** All paths are in the copy. */
export interface Setting {
  readonly home: string;
  /** For the runner's results. */
  readonly output: string;
  /** Whether Node cannot load the subject as it is. */
  readonly needsCompiler: boolean;
}

/** The arguments for Node that run one test file, and how to read what that gave: its tests, or why it has none. */
export interface Invocation {
  readonly args: readonly string[];
  read(ended: Ended): TestResult[] | string;
}

/** All that fossick knows of one test runner: how to detect it, ask it, print for it, run it and read its results. */
export interface Runner {
  readonly name: Framework;
  /** Finds its command in a script. */
  readonly script: RegExp;
  readonly configFiles: readonly string[];
  /** It looks for its config in the monorepo's folder too. */
  readonly looksUpForConfig?: true;
  /** What a test file imports it by. */
  readonly specifier: string;
  /** What gives away a file that uses its globals, if it has any. */
  readonly globals?: RegExp;
  ask(home: string, config: Record<string, unknown>, args: readonly string[]): Rules;
  /** What it adds to the environment for the subject to read. */
  readonly variables?: Readonly<Record<string, string>>;

  readonly dialect: Dialect;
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
  run(file: string, setting: Setting): Invocation | Promise<Invocation>;
}

/** What it takes to load the subject, besides Node. tsx cannot emit decorator metadata. */
export type Needs = 'nothing' | 'compiler' | 'metadata';

/** `folder`, `glob` and `config` are ready for the shell; the last is empty, or a flag after a space. */
export interface CommandParts {
  readonly home: string;
  readonly folder: string;
  readonly glob: string;
  readonly config: string;
  readonly suffix: string;
  readonly format: 'commonjs' | 'module';
  readonly typed: boolean;
  readonly needs: Needs;
  readonly compiles: boolean | undefined;
  readonly hasTsx: boolean;
  readonly withTsNode: boolean;
  wordFor(file: string): string;
}
