/** What the scorer and the processes that run a suite say to each other. */

/** The environment variable that holds a `Recording`, as JSON. */
export const RECORDING = 'FOSSICK_RECORDING';
/** The global that instrumented code reports to, and the function on `process` that gives it. */
export const RUNTIME = '__fossick';

export interface Recording {
  readonly targets: number;
  readonly mutants: number;
  /** With a folder, each process leaves its `Trace` there. */
  readonly folder?: string;
  /** The mutant that is switched on, and the steps after which it counts as endless. */
  readonly mutant?: number;
  readonly allowance?: number;
}

/** What one process did with the mutation build, with no mutant on. */
export interface Trace {
  readonly covered: readonly number[];
  /** The mutants that were reached, and might have acted differently there. */
  readonly reached: readonly number[];
  readonly steps: number;
}

/** Asks for one of our own node:test files to be run against each of the mutants in turn. */
export interface Rerun extends Recording {
  readonly file: string;
  readonly format: 'commonjs' | 'module';
  /** The folder whose modules are evaluated afresh for each mutant, those of dependencies apart. */
  readonly root: string;
  /** How many tests the real runner saw pass. */
  readonly tests: number;
  readonly queue: readonly number[];
  readonly allowance: number;
}

/** What a rerun says of each mutant. */
export type Answer = 'trying' | 'killed' | 'survived';
