import type { Value } from './value.js';

/** A call that one of the project's own tests made into the subject. */
export interface RecordedCall {
  /** Unique among the calls that are handled together. A `ref` in the arguments is the result of the call with that id. */
  readonly id: number;
  /** The target of the function that ran. */
  readonly fn: number;
  /** The name of the class after `new`. */
  readonly constructs?: string | undefined;
  /** The call that gave its `this`. */
  readonly receiver?: number | undefined;
  /** A function among them is an `export` of no module, with its name for a path. */
  readonly args: readonly Value[];
}
