import type { Execution } from '../execute/execution.js';
import type { Demand, FindingKind } from '../model/finding.js';
import type { Sequence } from '../model/sequence.js';
import type { OracleContext } from './context.js';

/** One way to tell that the subject has gone wrong. */
export interface Oracle {
  readonly kind: FindingKind;
  /** Whether the calls that it is shown go wrong by themselves, so that a regression test of them would record the bug. */
  readonly vetoes?: true;
  /** Whether what has nothing to do with a bug can change its cause, which shrinking must then be free to correct. */
  readonly drifts?: true;
  /** Judges a run that has ended. It may run sequences of its own. */
  check(execution: Execution, context: OracleContext): Breach | undefined;
}

export interface Breach {
  /** The run that shows it, which may go further than the one that was judged. */
  readonly execution: Execution;
  /** Tells it from other bugs of its kind. */
  readonly cause: string;
  /** The operation that is to blame. */
  readonly operation: string;
  readonly demand: Demand;
  readonly expected: string;
  readonly actual: string;
  /** From 0 to 1: how surely this is a bug, if the input is legitimate. */
  readonly certainty: number;
  /** The target where it arose. The default is the operation's function. */
  readonly site?: number;
  /** Fewer calls than were judged, if those are enough. */
  readonly basis?: Sequence;
}
