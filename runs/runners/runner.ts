import type { Ended } from './launch.js';
import type { TestResult } from './outcome.js';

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

/** How one runner is started on a test file. */
export type Runner = (file: string, setting: Setting) => Invocation | Promise<Invocation>;
