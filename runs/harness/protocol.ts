import type { EntryModule } from '../../engine/model/entry.js';
import type { VirtualModule } from '../../sandbox/modules/dom.js';

/**
 * The parent's first line. The child then asks for each `module` that it needs,
 * says `ready`, and gives a `value`, which is a `HarnessResult`, for each test in turn.
 */
export interface HarnessInput {
  readonly root: string;
  /** The text of the support file. */
  readonly support: string;
  readonly entries: readonly EntryModule[];
  readonly setup: readonly string[];
  /** Sets up the runner's DOM, before anything else and outside the world, as the runner does. */
  readonly page?: VirtualModule | undefined;
  /** Load through our linker, as Node cannot load the subject as it is. */
  readonly linked: boolean;
  /** Whether the written files are in strict mode. */
  readonly strict: boolean;
  /** The file that the tests take themselves to be in. They require entries by their absolute paths. */
  readonly file: string;
  readonly preamble: string;
  readonly tests: readonly string[];
  /** The working folder while the tests run. */
  readonly cwd: string;
  /** Added to the real clock. */
  readonly clockShiftMs: number;
  /** Which way the real sources of chance lean. */
  readonly luck?: 'low' | 'high' | undefined;
}

export interface HarnessResult {
  /** The indexes of the assertions that failed. */
  readonly failed: readonly number[];
  /** Why the test as a whole cannot be kept. */
  readonly fault?: 'threw' | 'uncaught' | 'denied' | 'slow' | 'hung' | 'pending' | 'died';
  /** The error that goes with the fault, and where it arose. */
  readonly message?: string | undefined;
}

/** After these the process is not fit for another test. */
export const isFatal = ({ fault }: HarnessResult): boolean =>
  fault === 'hung' || fault === 'pending' || fault === 'died';

/** The most time that a test may spend in working or waiting. */
export const SLOW_MS = 300;
/** For a test that sends a request or runs a script, and may be the first to make other packages load or start. */
export const SLOW_DRIVE_MS = 1200;
