import type { TestCase } from './test-case.js';

/** What confirming has learnt about how a test must be written. The search knows nothing of it. */
export interface PrintHints {
  /** Its dates and its fake clock are printed in local time, with the fields that they have in UTC. */
  readonly localTime?: true;
  /** It depends on the time zone, which it sets to UTC. */
  readonly utc?: true;
  /** TypeScript holds that a result may be missing, so members are reached with `?.`. */
  readonly chaining?: true;
  /** As a row of a table it would not pass TypeScript's checks. */
  readonly untabled?: true;
  /** Which of the objects that it passes, in order, lack some of their type and get a cast. */
  readonly partial?: readonly number[];
}

export type HintedTest = TestCase & PrintHints;
