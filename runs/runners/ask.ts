import path from 'node:path';
import type { Framework } from '../../engine/model/options.js';
import { workspaceRoot } from '../../sandbox/paths.js';
import { readManifest, recordOf } from '../package-json.js';
import { argumentsOf } from './arguments.js';
import { readRunnerConfig } from './config-file.js';
import { optionValues, type Rules } from './rules.js';
import { RUNNERS } from './runners.js';

/** How a project's test runner is set up. Paths are absolute. */
export interface RunnerSetup extends Rules {
  readonly framework: Framework;
  /** The folder that it is started in. */
  readonly home: string;
  /** The config file, where the test script names one. */
  readonly configFile?: string;
}

export async function runnerOf(framework: Framework, root: string): Promise<RunnerSetup> {
  const runner = RUNNERS[framework];
  for (const home of [root, workspaceRoot(root) ?? root]) {
    const args = argumentsOf(runner, readManifest(home));
    const [configFile] = optionValues(args ?? [], /^(--config|-c)$/).map((name) => path.resolve(home, name));
    let config = await readRunnerConfig(runner, home, configFile);
    if (!args && !config) continue;
    if (runner.looksUpForConfig) config ??= await readRunnerConfig(runner, workspaceRoot(root) ?? root);
    // A monorepo's config that lists projects leaves each to its own.
    const delegates = home !== root && (config?.projects ?? recordOf(config?.test).projects) !== undefined;
    if (!delegates) return { framework, home, configFile, ...runner.ask(home, config ?? {}, args ?? []) };
  }
  return { framework, home: root, ...runner.ask(root, {}, []) };
}
