import { meanOf } from '../../engine/mean.js';

/** The columns of CP4SE's table of a path, and `unknown` for the types that JavaScript leaves open. */
export const METRICS = [
  /** CSS: the constraints in the sequence. */
  'constraints',
  /** CSE: constants + variables + exceptions + calls. */
  'elements',
  'constants',
  /** A chain of properties such as `this.head.next` is one variable. */
  'variables',
  'exceptions',
  'calls',
  /** Calls within the class, or within the file for a function that belongs to no class. */
  'innerCalls',
  /** Calls to the rest of the package. */
  'interCalls',
  /** Calls to built-ins, dependencies and callbacks. */
  'externalCalls',
  /** Booleans too, and every number that is not seen to have a fraction. */
  'integers',
  'floats',
  'nulls',
  'strings',
  'objects',
  'arrays',
  'unknown',
] as const;

export type Metric = (typeof METRICS)[number];
export type Metrics = Readonly<Record<Metric, number>>;

export function metricsBy(count: (metric: Metric) => number): Metrics {
  return Object.fromEntries(METRICS.map((metric) => [metric, count(metric)])) as Metrics;
}

export function countMetrics(marks: readonly Metric[]): Metrics {
  const counts: Record<Metric, number> = metricsBy(() => 0);
  for (const mark of marks) counts[mark]++;
  counts.elements = counts.constants + counts.variables + counts.exceptions + counts.calls;
  return counts;
}

export interface Distribution {
  readonly mean: number;
  /** The mean without the lowest and the highest tenth. */
  readonly trimmed: number;
  /** Of a sample. */
  readonly standardDeviation: number;
  readonly median: number;
  /** Scaled by 1.4826, so that it estimates the standard deviation of normal data. */
  readonly medianAbsoluteDeviation: number;
  readonly min: number;
  readonly max: number;
}

function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return meanOf(sorted.slice(Math.max(0, Math.ceil(sorted.length / 2) - 1), Math.floor(sorted.length / 2) + 1));
}

/** All zero for no values. */
export function distributionOf(values: readonly number[]): Distribution {
  const sorted = values.toSorted((a, b) => a - b);
  const tail = Math.floor(sorted.length / 10);
  const mean = meanOf(sorted);
  const median = medianOf(sorted);
  const squares = sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return {
    mean,
    trimmed: meanOf(sorted.slice(tail, sorted.length - tail)),
    standardDeviation: Math.sqrt(squares / Math.max(1, sorted.length - 1)),
    median,
    medianAbsoluteDeviation: 1.4826 * medianOf(sorted.map((value) => Math.abs(value - median))),
    min: sorted[0] ?? 0,
    max: sorted.at(-1) ?? 0,
  };
}
