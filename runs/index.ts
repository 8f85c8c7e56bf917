import type { Analysis } from './commands/analyze/analysis.js';
import type { AnalyzeOptions } from './commands/analyze/index.js';
import type { NightlyOptions } from './commands/explore/options.js';
import type { Config, RunOptions } from './config/options.js';
import type { Controls } from './progress.js';
import type { RunResult } from './report/result.js';

export type { Config } from './config/options.js';
export type { ProgressEvent } from './progress.js';
export type { Report } from './report/report.js';
export type { RunResult } from './report/result.js';
export type { Analysis, AnalyzeOptions };

export interface GenerateOptions extends RunOptions, Controls {}
export interface ExploreOptions extends NightlyOptions, Controls {}

/**
 * Writes a regression suite, a failing test for each finding, and a report. The config beside the target applies, and
 * `options` win over it. Bad input rejects with an error whose `name` is `InputError`.
 */
export async function generate(options: GenerateOptions = {}): Promise<RunResult> {
  const { onProgress, signal, ...rest } = options;
  const settings = await settingsOf(rest);
  const [command, { resultOf }] = await Promise.all([import('./commands/generate.js'), import('./report/result.js')]);
  const { results, passedOver } = await command.generate(settings, { onProgress, signal });
  return resultOf(results, settings, passedOver);
}

/** Like `generate`, but it goes on from a stored state, uses its whole budget, and reports what is new. */
export async function explore(options: ExploreOptions = {}): Promise<RunResult> {
  const { onProgress, signal, state, shard, queue, coordinateOnly, ...rest } = options;
  const settings = await settingsOf(rest);
  const [command, { resultOf }] = await Promise.all([
    import('./commands/explore/explore.js'),
    import('./report/result.js'),
  ]);
  const results = await command.explore(settings, { state, shard, queue, coordinateOnly }, { onProgress, signal });
  return resultOf(results, settings);
}

/** Says what will be hard to test, and why. */
export async function analyze(options: AnalyzeOptions = {}): Promise<Analysis> {
  return (await import('./commands/analyze/index.js')).analyze(options);
}

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}

async function settingsOf({ startedAt = performance.now(), ...options }: RunOptions) {
  // A config file imports this module for `defineConfig`, and should not pay for the rest.
  const { resolveSettings } = await import('./config/resolve-settings.js');
  return resolveSettings({ ...options, startedAt });
}
