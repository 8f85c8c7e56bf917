import type { StrategyName } from '../../engine/strategies/strategies.js';
import type { Count } from './report.js';

/** What a suite does to the code of one class, one module or a whole package. */
export interface Measures {
  readonly statements: Count;
  readonly lines: Count;
  readonly branches: Count;
  readonly functions: Count;
  /** Absent if mutants were left out. Where fewer were `run` than `reached`, `covered` is an estimate of the kills. */
  readonly mutants?: Count & { readonly reached: number; readonly run: number };
}

export interface SuiteHealth {
  readonly files: number;
  readonly tests: number;
  /** The files that gave no result, by their paths from the folder that the run was started in. */
  readonly broken: readonly { readonly file: string; readonly reason: string }[];
  /** The tests that failed in any run, and in how many. */
  readonly flaky: readonly { readonly file: string; readonly title: string; readonly failures: number }[];
  /** What the files with a failing test were not allowed to do, if anything. */
  readonly refused?: readonly { readonly file: string; readonly kind: string; readonly what: string }[];
  /** Whether a sound test fails on the faulty version, if one was given. */
  readonly revealsFault?: boolean;
}

export interface Scores {
  readonly score2015: number;
  readonly score2016: number;
}

/** A strategy with a budget. */
export interface Entrant {
  readonly label: string;
  readonly strategy: StrategyName;
  readonly budgetSeconds?: number;
}

/** One entrant's one run on one class. */
export interface Contest extends Scores {
  readonly seed: number;
  readonly seconds: number;
  readonly sequences: number;
  readonly measures: Measures;
  readonly suite: SuiteHealth;
  /** Why it has no suite, and so scores zero. */
  readonly failure?: string;
  /** Its own page, relative to the competition's. */
  readonly page?: string;
}

export interface Spread {
  readonly median: number;
  readonly least: number;
  readonly most: number;
}

export const FIGURES = ['statements', 'branches', 'mutants', 'tests', 'score2015', 'score2016'] as const;
export type Figure = (typeof FIGURES)[number];

/** Over the runs. The first three are ratios from 0 to 1. */
export type Standing = Readonly<Record<Figure, Spread>>;

export interface ScoreboardRow {
  readonly name: string;
  readonly file: string;
  /** Its `label`. */
  readonly entrant: string;
  readonly standing: Standing;
  readonly contests: readonly Contest[];
}

export interface Scoreboard {
  readonly entrants: readonly Entrant[];
  readonly runs: number;
  readonly withMutants: boolean;
  readonly rows: readonly ScoreboardRow[];
  /** For each entrant: the mean of each ratio over the classes, and the sum of the rest. */
  readonly totals: readonly { readonly entrant: string; readonly standing: Standing }[];
  /** The classes that have no code of their own. They count towards nothing. */
  readonly unscored: readonly string[];
  readonly interrupted: boolean;
}
