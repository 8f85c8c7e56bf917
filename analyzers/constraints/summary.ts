import { meanOf } from '../../engine/mean.js';
import { type Distribution, distributionOf, METRICS, type Metric, type Metrics, metricsBy } from './metrics.js';
import type { FunctionProfile } from './profile.js';

/** How the functions that have an element of some sort are made up. */
export interface Prevalence {
  readonly functions: number;
  /** The mean share of their elements that are of this sort. */
  readonly share: number;
  /** How many have a share in each tenth: up to 0.1, up to 0.2, and so on. */
  readonly histogram: readonly number[];
}

export type ElementMetric = Exclude<Metric, 'constraints' | 'elements'>;

/** As in CP4SE, all figures but the first are over the functions that have a constraint. */
export interface ProfileSummary {
  readonly functions: number;
  readonly constrained: number;
  /** How many were cut short. */
  readonly cut: number;
  /** How many functions have 0, 1, 2, 3, 4, and 5 or more loops. */
  readonly loops: readonly number[];
  /** The same for inner loops, among the functions that have a loop. */
  readonly innerLoops: readonly number[];
  /** Of the functions' mean number of constraints on a path. */
  readonly size: Distribution;
  readonly means: Metrics;
  readonly prevalence: Readonly<Record<ElementMetric, Prevalence>>;
}

export function summarise(profiles: readonly FunctionProfile[]): ProfileSummary {
  const constrained = profiles.filter(({ metrics }) => metrics.constraints > 0);
  const prevalenceOf = (metric: Metric): Prevalence => {
    const shares = constrained.flatMap(({ metrics }) =>
      metrics[metric] > 0 ? metrics[metric] / metrics.elements : [],
    );
    // The epsilon keeps a share of exactly three tenths in the third bin.
    const histogram = histogramOf(
      shares.map((share) => Math.max(0, Math.ceil(share * 10 - 1e-9) - 1)),
      10,
    );
    return { functions: shares.length, share: meanOf(shares), histogram };
  };
  const sorts = METRICS.filter((metric) => metric !== 'constraints' && metric !== 'elements');
  return {
    functions: profiles.length,
    constrained: constrained.length,
    cut: profiles.filter(({ cut }) => cut.length > 0).length,
    loops: histogramOf(
      constrained.map(({ loops }) => loops),
      6,
    ),
    innerLoops: histogramOf(
      constrained.flatMap(({ loops, innerLoops }) => (loops > 0 ? innerLoops : [])),
      6,
    ),
    size: distributionOf(constrained.map(({ metrics }) => metrics.constraints)),
    means: metricsBy((metric) => meanOf(constrained.map(({ metrics }) => metrics[metric]))),
    prevalence: Object.fromEntries(
      sorts.map((metric) => [metric, prevalenceOf(metric)]),
    ) as ProfileSummary['prevalence'],
  };
}

function histogramOf(values: readonly number[], bins: number): number[] {
  return Array.from({ length: bins }, (_, bin) => values.filter((value) => Math.min(value, bins - 1) === bin).length);
}
