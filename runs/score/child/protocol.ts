// What the scorer and the processes that run a suite say to each other.
import type { RecordedCall } from '../../../engine/model/recorded-call.js';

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

/** The environment variable that names the file of a `Watching`, and the function on `process` that marked tests call. */
export const WATCHING = 'FOSSICK_WATCHING';
export const DECLARE = '__fossickDeclare';

export type Declaration = 'test' | 'group' | 'before' | 'after';

/** Asks the processes of a runner to follow each test. Without `trials`, they record its calls. */
export interface Watching extends Pick<Recording, 'targets' | 'mutants'> {
  /** Each process leaves a log of `Sighting`s there. */
  readonly folder: string;
  /** The package, in the copy. */
  readonly root: string;
  readonly trials?: Trials;
}

/** Asks for each test to be run again with each mutant that it reaches. */
export interface Trials {
  /** The mutants that need no trial. */
  readonly spared: readonly number[];
  /** Set if a sample will do, and not a score: how many tests of one process a mutant meets at most. */
  readonly sample?: { readonly mostTries: number } | undefined;
  /** How many tests are known to run. */
  readonly tests: number;
  /** The `Date.now()` by which they should all be done. */
  readonly deadline?: number | undefined;
}

/** Part of what a process saw, in the test with that number or outside any. */
export interface Sighting {
  readonly test?: number | undefined;
  readonly title?: string;
  readonly failed?: true;
  readonly covered?: readonly number[];
  readonly reached?: readonly number[];
  readonly calls?: readonly RecordedCall[];
  /** Files of data that were read, relative to the package. */
  readonly read?: readonly string[];
  readonly killed?: readonly number[];
  readonly survived?: readonly number[];
  /** The mutants that it reached, and that could not be tried on it. */
  readonly untried?: readonly number[];
}
