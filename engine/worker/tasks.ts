import type { ClassList } from '../analysis/class-list.js';
import type { Evolution, Goal, Inventory, Stride } from '../analysis/tasks.js';
import type { Difference } from '../minimise/recheck.js';
import type { Assignment, MinimisedTest } from '../minimise/test-builder.js';
import type { LoadFailure } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import type { RecordedCall } from '../model/recorded-call.js';
import type { Sequence } from '../model/sequence.js';
import type { TestCase } from '../model/test-case.js';
import type { Appraisal } from '../mutation/appraise.js';
import type { MutantGoal } from '../mutation/mutant-runner.js';
import type { Kill } from '../mutation/mutant-search.js';
import type { ChangedCode, Observed } from '../recorded/aim.js';
import type { Yield } from '../search/search.js';
import type { Setup } from '../search/setup.js';

/**
 * What the parent can ask of a job. Each task is bounded by a count, and hands back all that it found, so the parent
 * can lose a job at any moment and start another.
 */
export interface Tasks {
  /** Loads the subject. `enclosingStatements` is for the mutation build: the statement target that each mutant stands in. */
  open(input: { setup: Setup; enclosingStatements?: readonly number[]; goal?: Goal }): Opened;
  /** Never runs these again, nor for long the likes of them. */
  avoid(input: { sequences: readonly Sequence[] }): void;
  /** After a timeout: whether a mutant was on, and so is to blame rather than the sequence. */
  blameMutant(input: Record<string, never>): boolean;
  /** Takes in the other jobs' finds, and searches for coverage. */
  search(input: Batch & { finds: readonly Sequence[] }): Findings & { taken: number; finished: boolean };
  /** Has archived sequences meet every law, and then attacks the laws that survive. */
  attack(input: Batch & { sequences: readonly Sequence[] }): Findings & { taken: number; finished: boolean };
  /** Runs stored sequences, and hands back what they cover and break. Says how many it got through. */
  runStored(input: Batch & { sequences: readonly Sequence[] }): Findings & { taken: number };
  /** Runs archived sequences, and those marked against the mutants that they reach. Says how many it got through. */
  triage(
    input: Batch & Shared & { sequences: readonly { sequence: Sequence; mutate: boolean }[] },
  ): MutantResults & { taken: number };
  /** Runs sequences that once killed a mutant against all the survivors that they reach. */
  recall(input: Batch & Shared & { sequences: readonly Sequence[] }): MutantResults & { taken: number };
  /** Tries mutants that only loading reaches. */
  triageAtLoad(input: Batch & Shared & { mutants: readonly number[] }): MutantResults & { taken: number };
  /** Searches for inputs that expose the surviving mutants. */
  seekKills(input: Batch & Shared): MutantResults & { finished: boolean };
  /**
   * Makes tests of sequences. `wanted` lists the killable mutants that no test has killed yet. Without it, each
   * sequence gets a test, whatever the others have done.
   */
  buildTest(input: Batch & { assignments: readonly Assignment[]; wanted?: readonly number[]; tries: number }): {
    minimised: (MinimisedTest | undefined)[];
  };
  /** The tests less those that the others make needless. `covered` lists the targets that need no test. */
  spare(input: { tests: readonly MinimisedTest[]; covered: readonly number[]; effort: number }): MinimisedTest[];
  /** How each of these tests fails now, if it does. Stops early when the batch is spent. */
  recheck(input: Batch & { tests: readonly TestCase[] }): { differences: (Difference | undefined)[] };
  /** Whether `tests` kill each of the goals. Stops early when the batch is spent. */
  grade(input: Batch & { tests: readonly TestCase[]; goals: readonly MutantGoal[] }): { killed: boolean[] };
  /** Turns the calls of the project's tests into sequences. Those that depend on each other must go to one job, in order. */
  resolveCalls(input: Batch & { calls: readonly RecordedCall[] }): { sequences: Sequence[]; taken: number };
  /** Takes those calls for examples, as if its setup had had them. */
  addExamples(input: { examples: Setup['facts']['examples'] }): void;
  /** Observes as many of the `seeds` as it can. With none, it observes edits of them that run the changed code. */
  aim(input: Batch & { changed: ChangedCode; seeds: readonly Sequence[] }): {
    observed: Observed[];
    taken: number;
    sequences: number;
  };
  /** What each sequence covers, and which of the `wanted` mutants it kills. Stops early when the batch is spent. */
  appraise(input: Batch & { sequences: readonly Sequence[]; wanted: readonly number[] }): {
    appraisals: (Appraisal | undefined)[];
  };
  /** Judges a finding again, and shrinks it. It gives none if the finding does not stand. */
  refine(input: { finding: Finding }): { refined: Finding | undefined };
  isolate(input: { tests: readonly TestCase[]; dirty: readonly number[] }): TestCase['isolation'][];
  /** The targets that each test covers, its assertions included. */
  measure(input: { tests: readonly TestCase[] }): number[][];
  survey(input: Record<string, never>): Survey;
  /** Goes on towards the `goal` that the job was opened with. */
  advance(input: Batch): Stride;
  inventory(input: Record<string, never>): Inventory;
  evolution(input: Record<string, never>): Evolution;
  classList(input: Record<string, never>): ClassList;
}

/** A task stops once it has spent either. Effort is in steps. */
export interface Batch {
  readonly effort: number;
  readonly mostSequences?: number;
}

interface Shared {
  /** What the other jobs have killed since the last task. */
  readonly killed: readonly { readonly mutant: number; readonly cost: number }[];
}

export interface Opened {
  readonly failures: readonly LoadFailure[];
  /** How many operations are under test. */
  readonly operations: number;
  readonly coveredByLoading: readonly number[];
  readonly infectedByLoading: readonly number[];
}

/** A sound sequence, and what it is the simplest for. */
export interface Find {
  readonly sequence: Sequence;
  readonly cost: number;
  readonly targets: readonly number[];
  readonly operation?: string | undefined;
}

export interface Findings {
  readonly finds: readonly Find[];
  /** The bugs that are new to the job, or have a better example. */
  readonly findings?: readonly Finding[];
  readonly sequences: number;
  readonly calls: number;
  readonly effort: number;
}

export interface MutantResults extends Findings {
  readonly kills: readonly Kill[];
}

export interface Survey {
  readonly operations: readonly {
    readonly id: string;
    readonly file: string;
    /** Its function's target, or -1. */
    readonly fn: number;
    readonly calls: number;
    readonly obstacle?: string | undefined;
  }[];
  readonly yields: Readonly<Record<string, Yield>>;
  /** The first error of ours that cost a step. */
  readonly fault?: string | undefined;
}
