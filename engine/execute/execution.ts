import type { Sequence } from '../model/sequence.js';
import type { Callback } from '../model/value.js';
import type { Instance } from '../world.js';

/**
 * `exhausted`: it spent its step allowance. `unsettled`: it awaited something that never came. `broken`: a
 * statement could not be run at all, as its receiver or operation was not there.
 */
export type Ending = 'returned' | 'threw' | 'exhausted' | 'unsettled' | 'broken';

/** What happened when a sequence ran. */
export interface Execution {
  readonly sequence: Sequence;
  readonly instance: Instance;
  /** One for each statement that returned. */
  readonly results: unknown[];
  /** The live arguments of each statement that began. */
  readonly inputs: unknown[][];
  ended: Ending;
  /** The last statement that began. */
  at: number;
  error: unknown;
  /** The errors that the code has passed to doubles. */
  passedOn: readonly Error[];
  /** The doubles that it has called. */
  called: readonly Callback[];
  /** Bits of `Effect`. */
  effects: number;
  /** The first call that the sandbox denied. */
  refusal?: string | undefined;
  steps: number;
  calls: number;
  /** Whether something was thrown or rejected with nothing to catch it. */
  uncaught: boolean;
  /** Whether work went on that nothing waited for by name: during a `wait`, after the last statement, or beside other work on files. */
  lingered: boolean;
  /** The calls since the last wait, from the first use of files on. */
  unwaited: number;
  /** What was awaited came while work on files went on. A real test would be racing with that work. */
  outrun: boolean;
  /** Whether it was seen to change module state, which has since been put back. */
  dirtied: boolean;
  /** By statement: how it was waited for. */
  waits: Map<number, Wait> | undefined;
  /** By statement: the calls of a recording callback. */
  recorded: Map<number, unknown[][]> | undefined;
}

export interface Wait {
  readonly awaited: boolean;
  readonly ticks: number[];
}
