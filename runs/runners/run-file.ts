import { duration } from '../words.js';
import { runScript } from './adapters/script.js';
import type { RunnerName } from './choose.js';
import type { Command, Container } from './container.js';
import { byTitle, complaintIn, type FileResult, WHOLE_FILE } from './file-result.js';
import { RUNNERS } from './runners.js';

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
}

/** Runs the container's copy of one test file with its own runner. */
export async function runFile(container: Container, file: TestFile, run: FileRun): Promise<FileResult> {
  const { copy, output } = container;
  const { needsCompiler, ...command } = run;
  const cwd = copy.of(file.home);
  const { args, read } = await (file.runner === 'script' ? runScript : RUNNERS[file.runner].run)(copy.of(file.path), {
    home: cwd,
    output,
    needsCompiler,
  });
  const ended = await container.run({ ...command, args, cwd });
  const { succeeded, timedOut, ms, refused } = ended;
  const results = read(ended);
  if (typeof results === 'string' || timedOut || (results.length === 0 && !succeeded)) {
    const complaint = typeof results === 'string' ? results : complaintIn(`${ended.stderr}\n${ended.stdout}`);
    const reason = timedOut ? `it did not end within ${duration(run.limitMs / 1000)}` : complaint;
    return { tests: new Map(), broken: copy.original(reason), timedOut, ms, refused };
  }
  const tests = byTitle(results);
  if (!succeeded && results.every(({ passed }) => passed)) tests.set(WHOLE_FILE, false);
  return { tests, timedOut, ms, refused };
}
