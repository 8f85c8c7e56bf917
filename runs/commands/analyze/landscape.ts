import {
  changeRate,
  deltaChange,
  negativeSlopeCoefficient,
  populationInformationContent,
  segmentMeans,
} from '../../../engine/landscape/measures.js';
import type { Started } from '../../search/started.js';
import type { Landscape } from './analysis.js';
import type { AnalysisPlan } from './package.js';
import { type PlottedRun, writePlots } from './plots.js';
import { runTrial } from './trial.js';

/** Runs the whole-suite search with crossover and without, from the same seed, and measures how each went. */
export async function measureLandscape(started: Started, generations: number, plan: AnalysisPlan): Promise<Landscape> {
  const plotted: PlottedRun[] = [];
  for (const crossover of [true, false]) {
    const end = crossover ? (performance.now() + plan.end) / 2 : plan.end;
    const trial = { goal: { generations, crossover }, end, collect: 'evolution' } as const;
    const { result, sequences, cut } = await runTrial(started, trial, plan);
    const { curve, cloud } = result;
    const segments = segmentMeans(cloud);
    const measures = {
      populationInformationContent: populationInformationContent(curve),
      negativeSlopeCoefficient: negativeSlopeCoefficient(segments),
      changeRate: changeRate(curve),
      deltaChange: deltaChange(curve),
    };
    plotted.push({ run: { crossover, sequences, cut, curve, segments, ...measures }, cloud });
  }
  return {
    runs: plotted.map(({ run }) => run),
    plots: await writePlots(plan.plots, started.prepared.project.name, plotted),
  };
}
