import { readManifest } from '../package-json.js';
import { duration } from '../words.js';
import { runScript } from './adapters/script.js';
import { configurationIn } from './ask.js';
import type { RunnerName } from './choose.js';
import type { Configuration } from './configuration.js';
import type { Command, Container } from './container.js';
import { byTitle, complaintIn, type FileResult, WHOLE_FILE } from './file-result.js';
import { RUNNERS } from './runners.js';
import { startOf } from './test-script.js';

export interface TestFile {
  /** The user's own, absolute. */
  readonly path: string;
  readonly runner: RunnerName;
  /** The folder that its runner is started in. */
  readonly home: string;
}

export interface FileRun extends Pick<Command, 'limitMs' | 'preloads' | 'env'> {
  /** Whether Node cannot load the subject as it is. */
  readonly needsCompiler: boolean;
  readonly testLimitMs?: number;
  /** The runner's, where it has been asked already. */
  readonly configuration?: Configuration;
}

/** Runs the container's copy of one test file with its own runner. */
export async function runFile(container: Container, file: TestFile, run: FileRun): Promise<FileResult> {
  return (await runFiles(container, [file], run))[0]!;
}

/** Runs files that share a runner and a home in one go, which only a runner that `runsSeveral` can. */
export async function runFiles(container: Container, files: readonly TestFile[], run: FileRun): Promise<FileResult[]> {
  const { copy, output } = container;
  const { needsCompiler, testLimitMs, configuration, ...command } = run;
  const { runner: name, home } = files[0]!;
  const runner = name === 'script' ? undefined : RUNNERS[name];
  const start = runner && startOf(readManifest(home), runner.isProgram);
  const places = files.map((file) => copy.of(file.path));
  const { args, env, read } = await (runner?.run ?? runScript)(places, {
    ...{ home: copy.of(home), start, output, needsCompiler, testLimitMs },
    configuration: async () => configuration ?? configurationIn(container, runner!.name, home),
  });
  const variables = { ...start?.env, ...env, ...command.env };
  const ended = await container.run({ ...command, args, env: variables, cwd: copy.of(home) });
  const { succeeded, timedOut, ms } = ended;
  const refused = ended.refused.filter(({ what }) => !runner?.triesItself?.test(what));
  const printed = copy.original(`${ended.stderr}\n${ended.stdout}`);
  const all = places.map((place) => read(ended, place));
  const isUnexplained = !succeeded && all.every((own) => typeof own !== 'string' && own.every(({ passed }) => passed));
  return all.map((results) => {
    const common = { timedOut, ms, refused, output: typeof results === 'string' ? copy.original(results) : printed };
    if (typeof results === 'string' || timedOut || (results.length === 0 && !succeeded)) {
      const broken = timedOut ? `it did not end within ${duration(run.limitMs / 1000)}` : complaintIn(common.output);
      return { ...common, tests: new Map(), failures: [], broken };
    }
    const tests = byTitle(results);
    if (isUnexplained) tests.set(WHOLE_FILE, false);
    const failures = results.flatMap(({ title, passed, message = '' }) =>
      passed ? [] : { title, message: complaintIn(copy.original(message)) },
    );
    return { ...common, tests, failures };
  });
}
