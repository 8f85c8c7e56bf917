import { meanOf } from '../mean.js';

/** The fitness of a parent and of its child. Less is better. */
export type CloudPoint = readonly [parent: number, child: number];

/** The cloud is split no further once a segment has fewer points than this, or this share of its width. */
const LEAST_POINTS = 50;
const LEAST_WIDTH = 0.05;

/** How far the best fitness moved in each generation after the first. */
function stepsOf(curve: readonly number[]): number[] {
  return curve.slice(1).map((best, i) => Math.abs(best - curve[i]!));
}

/** The share of generations that improved on the best fitness. */
export function changeRate(curve: readonly number[]): number {
  return meanOf(stepsOf(curve).map((step) => (step === 0 ? 0 : 1)));
}

/** The mean size of an improvement, over the generations that made one. */
export function deltaChange(curve: readonly number[]): number {
  return meanOf(stepsOf(curve).filter((step) => step !== 0));
}

/** The entropy, in bits, of going from improving to stagnating and back. It is 0 for a search that does only one. */
export function populationInformationContent(curve: readonly number[]): number {
  const changed = stepsOf(curve).map((step) => step !== 0);
  let entropy = 0;
  for (const to of [true, false]) {
    const share = meanOf(changed.slice(1).map((now, i) => (now === to && changed[i] !== to ? 1 : 0)));
    if (share > 0) entropy -= share * Math.log2(share);
  }
  return entropy;
}

/** The mean point of each segment of the cloud, by rising fitness of the parents. The fullest segment is halved in turn. */
export function segmentMeans(cloud: readonly CloudPoint[]): CloudPoint[] {
  if (cloud.length < 2) return [...cloud];
  const widthOf = (points: readonly CloudPoint[]) => points.at(-1)![0] - points[0]![0];
  const segments = [cloud.toSorted((a, b) => a[0] - b[0])];
  const leastWidth = LEAST_WIDTH * widthOf(segments[0]!);
  do {
    const fullest = segments.reduce((best, points) => (points.length > best.length ? points : best));
    const half = Math.ceil(fullest.length / 2);
    segments.splice(segments.indexOf(fullest), 1, fullest.slice(0, half), fullest.slice(half));
  } while (segments.every((points) => points.length >= LEAST_POINTS && widthOf(points) >= leastWidth));
  return segments.map((points) => [meanOf(points.map(([parent]) => parent)), meanOf(points.map(([, child]) => child))]);
}

/** The sum of the slopes that fall, between the segments' means. Below 0, better parents have worse children. */
export function negativeSlopeCoefficient(means: readonly CloudPoint[]): number {
  let sum = 0;
  for (let i = 1; i < means.length; i++) {
    const [run, rise] = [means[i]![0] - means[i - 1]![0], means[i]![1] - means[i - 1]![1]];
    // On a plateau two segments have the same parents but for rounding, and no slope between them.
    if (run > 1e-9) sum += Math.min(0, rise / run);
  }
  return sum;
}
