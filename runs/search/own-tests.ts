import type { Sequence } from '../../engine/model/sequence.js';

/** What running the project's own tests has shown. Only those that pass count. */
export interface OwnTests {
  readonly tally: OwnTally;
  readonly covered: ReadonlySet<number>;
  /** The mutants that made one of them fail. */
  readonly killed: ReadonlySet<number>;
  /** The mutants that they reach, but that could not be tried on them. */
  readonly undecided: ReadonlySet<number>;
  /** Their calls into the package. */
  readonly sequences: readonly Sequence[];
}

export interface OwnTally {
  readonly files: number;
  readonly passed: number;
  readonly failed: number;
  /** The files of which some or all tests gave no result, relative to the package. */
  readonly passedOver: readonly { readonly file: string; readonly reason: string }[];
}
