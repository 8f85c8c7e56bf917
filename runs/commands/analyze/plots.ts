import path from 'node:path';
import type { CloudPoint } from '../../../engine/landscape/measures.js';
import { checkOwnFiles, writeFiles } from '../../report/report-folder.js';
import { clipped } from '../../visible.js';
import type { Landscape, LandscapeRun } from './analysis.js';
import { CHART_MARK, chart, type Series } from './chart.js';

export interface PlottedRun {
  readonly run: LandscapeRun;
  readonly cloud: readonly CloudPoint[];
}

const CURVE = 'fitness-curve.svg';
const CLOUD = 'fitness-cloud.svg';

export function checkPlotFolder(folder: string): Promise<void> {
  const isOurs = (text: string) => text.startsWith(CHART_MARK);
  return checkOwnFiles(folder, { [CURVE]: isOurs, [CLOUD]: isOurs });
}

export async function writePlots(
  folder: string,
  name: string,
  runs: readonly PlottedRun[],
): Promise<Landscape['plots']> {
  const title = clipped(name, 50);
  await checkPlotFolder(folder);
  await writeFiles(folder, { [CURVE]: fitnessCurve(title, runs), [CLOUD]: fitnessCloud(title, runs) });
  return { curve: path.join(folder, CURVE), cloud: path.join(folder, CLOUD) };
}

export function runName({ crossover }: LandscapeRun): string {
  return crossover ? 'with crossover' : 'without crossover';
}

function fitnessCurve(name: string, runs: readonly PlottedRun[]): string {
  return chart({
    title: `Fitness curve of ${name}`,
    xLabel: 'Generation',
    yLabel: 'Best fitness (less is better)',
    series: runs.map(({ run }, colour) => ({
      name: runName(run),
      colour,
      style: 'steps',
      points: run.curve.map((best, generation) => [generation, best]),
    })),
  });
}

function fitnessCloud(name: string, runs: readonly PlottedRun[]): string {
  const parents = runs.flatMap(({ cloud }) => cloud.map(([parent]) => parent)).sort((a, b) => a - b);
  const ends = [...parents.slice(0, 1), ...parents.slice(-1)];
  return chart({
    title: `Fitness cloud of ${name}, with the mean of each segment`,
    xLabel: 'Fitness of the parent (less is better)',
    yLabel: 'Fitness of the child',
    series: [
      ...runs.map(({ cloud }, colour): Series => ({ colour, style: 'dots', points: cloud })),
      ...runs.map(({ run }, colour): Series => ({ name: runName(run), colour, style: 'line', points: run.segments })),
      { name: 'as fit as its parent', colour: 0, style: 'guide', points: ends.map((end) => [end, end]) },
    ],
  });
}
