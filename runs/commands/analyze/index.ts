import type { RunOptions } from '../../config/options.js';
import { resolveSettings } from '../../config/resolve-settings.js';
import { InputError } from '../../input-error.js';
import type { Controls } from '../../progress.js';
import { forEachPackage } from '../each-package.js';
import type { Analysis } from './analysis.js';
import { analyzePackage } from './package.js';

type Shared = 'target' | 'cwd' | 'config' | 'only' | 'omit' | 'changed' | 'seed' | 'sandbox';

export interface AnalyzeOptions extends Pick<RunOptions, Shared>, Controls {
  /** The size of the trial search. By default 10,000. */
  readonly maxSequences?: number;
  /** When the searches are cut short. By default after a minute. */
  readonly budget?: string | number;
  /** Also run the whole-suite search with and without crossover, and measure its fitness landscape. */
  readonly landscape?: boolean;
  /** For each run of the landscape. By default 100. */
  readonly generations?: number;
  /** The folder for the landscape's plots. */
  readonly reportDir?: string;
}

const TRIAL_SEQUENCES = 10_000;
const BUDGET_MS = 60_000;
const GENERATIONS = { usual: 100, least: 2, most: 10_000 };

/**
 * Says what will be hard to test in the target, and why. It writes nothing but the plots of `landscape`. Bad input
 * rejects with an error whose `name` is `InputError`.
 */
export async function analyze(options: AnalyzeOptions = {}): Promise<Analysis> {
  const { onProgress, signal, landscape, generations: asked, ...rest } = options;
  const generations = generationsOf(landscape, asked);
  // The config's limits and strategy are meant for `generate`.
  const settings = await resolveSettings({
    ...rest,
    budget: rest.budget ?? BUDGET_MS,
    maxSequences: rest.maxSequences ?? TRIAL_SEQUENCES,
    strategy: 'auto',
    disable: [],
    jobs: 1,
  });
  const { results: packages } = await forEachPackage(settings, { onProgress, signal }, (project, own) => {
    const plan = { end: own.startedAt + own.budget!, generations, plots: own.reportDir, onProgress, signal };
    return analyzePackage(project, own, plan);
  });
  return { formatVersion: 1, seed: settings.seed, packages };
}

/** Undefined without a landscape. */
function generationsOf(landscape: boolean | undefined, asked: unknown): number | undefined {
  if (asked === undefined) return landscape ? GENERATIONS.usual : undefined;
  if (!landscape) throw new InputError('--generations applies only to the landscape.', 'Add --landscape.');
  const { least, most } = GENERATIONS;
  const number = Number(asked);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new InputError(
    `--generations cannot be ${JSON.stringify(asked)}.`,
    `Give a whole number from ${least} to ${most}.`,
  );
}
