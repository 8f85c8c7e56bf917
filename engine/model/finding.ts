import type { PrintHints } from './print-hints.js';
import type { TestCase } from './test-case.js';
import type { Primitive } from './value.js';

export const FINDING_KINDS = [
  'internal error',
  'uncaught error',
  'hang',
  'stack overflow',
  'pollution',
  'collection',
  'comparison',
  'clone',
  'round trip',
  'printing',
  'wrong type',
  'invariant',
  'idempotence',
  'commutativity',
  'disagreement',
  'leaked state',
  'changed argument',
  'aliasing',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export const READERS = ['JSON.parse', 'decodeURIComponent'] as const;
export const SIGNS = ['===', '!==', '<', '<=', '>', '>='] as const;
export type Sign = (typeof SIGNS)[number];

/** Calls that show a bug, and what they ought to do. Plain data. */
export interface Finding
  extends Pick<TestCase, 'sequence' | 'steps' | 'effects'>,
    Pick<PrintHints, 'localTime' | 'utc'> {
  readonly kind: FindingKind;
  /** The same for every input that shows this bug. It is made of names, so that unrelated edits leave it alone. */
  readonly cause: string;
  /** The operation that is to blame. */
  readonly operation: string;
  readonly demand: Demand;
  readonly expected: string;
  readonly actual: string;
  /** From 0 to 1: how surely the demand is meant, times how legitimate the input is. */
  readonly confidence: number;
  /** For how many different inputs the law that it breaks had held. */
  readonly held?: number | undefined;
  /** Lower is simpler. */
  readonly cost: number;
  readonly source?: { readonly file: string; readonly line: number } | undefined;
  /** The calls that its oracle was shown, which are what gets shrunk. None for what only the watchdog could stop. */
  readonly basis?: TestCase['sequence'] | undefined;
}

/** What a finding's test asserts. Numbers are the indexes of statements, and stand for their results. */
export type Demand =
  /** The last statement throws no error whose text has `phrase`. */
  | { readonly kind: 'survives'; readonly phrase: string }
  /** The last statement throws nothing, and does not give any of `not`. */
  | { readonly kind: 'answers'; readonly not: readonly Primitive[] }
  | { readonly kind: 'ends' }
  /** Nothing is thrown or rejected where it cannot be caught. */
  | { readonly kind: 'contained' }
  /** A property of a built-in stays as it was. `holder` is `globalThis`, `Math` or `Array.prototype`. */
  | { readonly kind: 'untouched'; readonly holder: string; readonly key: string; readonly existed: boolean }
  | { readonly kind: 'is'; readonly at: number; readonly value: Primitive }
  | { readonly kind: 'whole'; readonly at: number }
  /** The response has a status below 500. */
  | { readonly kind: 'served'; readonly at: number }
  /** The array holds no undefined. */
  | { readonly kind: 'dense'; readonly at: number }
  /** It is not null, or `typeof` does not give `type`. */
  | { readonly kind: 'not-typed'; readonly at: number; readonly type: string }
  /** `one` is the length of the array `other`; is 0 just when `other` is true; equals it deeply; has the other sign. */
  | { readonly kind: 'counts' | 'empty' | 'equal' | 'opposite'; readonly one: number; readonly other: number }
  /** They are deeply equal but for the prototypes of their objects; they are arrays with the same items in any order. */
  | { readonly kind: 'alike' | 'members'; readonly one: number; readonly other: number }
  /** The platform's `reader` makes `other` of the text `one`. */
  | { readonly kind: 'read'; readonly reader: (typeof READERS)[number]; readonly one: number; readonly other: number }
  /** `other` says whether `one` stands so to 0. */
  | { readonly kind: 'signed'; readonly sign: Sign; readonly one: number; readonly other: number }
  /** `other` says whether the array `one` has `value`, or is its item at the index `value`. */
  | { readonly kind: 'has' | 'item'; readonly one: number; readonly other: number; readonly value: string | number }
  /** The last three statements compare a with b, b with c, and a with c. */
  | { readonly kind: 'transitive'; readonly relation: 'order' | 'equality' };

/** Findings below this rest on doubtful input. */
export const CREDIBLE = 0.5;

export function isCredible({ confidence }: Pick<Finding, 'confidence'>): boolean {
  return confidence >= CREDIBLE;
}

/** Whether it is an error that a wrong call would explain. A name that does not exist is not. */
export function needsNeighbour({ kind, demand }: Finding): boolean {
  return (
    kind === 'internal error' &&
    demand.kind === 'survives' &&
    !/not defined|initialization|constant/.test(demand.phrase)
  );
}

export function doubted(finding: Finding): Finding {
  return { ...finding, confidence: Math.min(finding.confidence, 0.4) };
}

/** Sorts the most certain first, and among those the simplest. */
export function byMerit(a: Pick<Finding, 'confidence' | 'cost'>, b: Pick<Finding, 'confidence' | 'cost'>): number {
  return b.confidence - a.confidence || a.cost - b.cost;
}
