import path from 'node:path';
import { workspaceRoot } from '../../sandbox/paths.js';
import { readManifest } from '../package-json.js';
import { rememberAnswer } from './answer-cache.js';
import type { Configuration } from './configuration.js';
import { Container } from './container.js';
import { hasConfig } from './detect.js';
import { complaintIn } from './file-result.js';
import { installedFolder } from './installed.js';
import type { Asking } from './runner.js';
import { type Framework, RUNNERS } from './runners.js';
import { withScratch } from './scratch.js';
import { type Start, startOf } from './test-script.js';

const LIMIT_MS = 60_000;

/** How a project's test runner is set up. Paths are absolute. */
export interface RunnerSetup {
  readonly framework: Framework;
  /** The folder that it is started in. */
  readonly home: string;
  /** Undefined if `npm test` does not start it. */
  readonly start?: Start | undefined;
  /** Its defaults, if it is not installed or could not be asked. */
  readonly configuration: Configuration;
}

/** Asks the runner that is installed for a package, or for its monorepo, how it is set up. */
export async function runnerOf(framework: Framework, root: string, env: Record<string, string>): Promise<RunnerSetup> {
  const runner = RUNNERS[framework];
  const startIn = (folder: string) => startOf(readManifest(folder), runner.isProgram);
  const own = [root, workspaceRoot(root) ?? root].find((folder) => startIn(folder) || hasConfig(runner, folder));
  const home = own ?? root;
  const start = startIn(home);
  const assumed = { framework, home, start, configuration: runner.assume(home, start?.args ?? []) };
  const installed = installedFolder(framework, home);
  if (!own || !runner.ask || !installed) return assumed;
  const ask = () => withScratch((scratch) => configurationIn(new Container([home], scratch, { env }), framework, home));
  try {
    return { ...assumed, configuration: await rememberAnswer({ home, installed, start, env }, ask) };
  } catch {
    // What keeps it from answering keeps it from running the tests too, and is reported then.
    return assumed;
  }
}

const answers = new WeakMap<Container, Map<string, Promise<Configuration>>>();

/** What the runner in the container's copy of `home` answers, with the user's paths. It is asked once. */
export function configurationIn(container: Container, framework: Framework, home: string): Promise<Configuration> {
  const runner = RUNNERS[framework];
  const start = startOf(readManifest(home), runner.isProgram);
  const known = answers.get(container) ?? new Map();
  const key = `${framework} ${home}`;
  if (!known.has(key))
    known.set(key, runner.ask?.(askingIn(container, home, start)) ?? runner.assume(home, start?.args ?? []));
  answers.set(container, known);
  return known.get(key);
}

/** Lets an adapter put questions to the runner. A run that fails throws the line that says why. */
export function askingIn(container: Container, home: string, start: Start | undefined): Asking {
  const { copy } = container;
  const inJson = (folder: string) => JSON.stringify(path.join(folder, path.sep)).slice(1, -1);
  async function print(args: readonly string[]): Promise<string> {
    const command = { args: [...(start?.nodeFlags ?? []), ...args], env: start?.env, limitMs: LIMIT_MS };
    const { stdout, stderr, succeeded } = await container.run({ ...command, cwd: copy.of(home) });
    if (succeeded) return stdout;
    throw new Error(copy.original(complaintIn(`${stderr}\n${stdout}`)));
  }
  async function run<Answer>(args: readonly string[]): Promise<Answer> {
    // A config may print too.
    const json = (await print(args)).match(/^(\[["\]].*|\{["}].*|\{\n {2}"[\s\S]*^\})$/gm)?.at(-1);
    if (!json) throw new Error('it gave no answer');
    const { root } = path.parse(home);
    return JSON.parse(json.replaceAll(inJson(copy.of(root)), inJson(root)));
  }
  return { home, start, print, run };
}
