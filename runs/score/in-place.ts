import { readText } from '../../sandbox/paths.js';
import { patienceFor, type Traced } from './baseline.js';
import { inParallel } from './in-parallel.js';
import { markTests } from './mark-tests.js';
import { isRerunnable } from './mutants.js';
import type { SuiteCopy } from './suite-copy.js';
import { tryInPlace, watch } from './watch.js';

/** What the trials of one file may take, beyond what the file does. What is left then gets a process of its own. */
const TRIALS_MS = 120_000;

/**
 * Tries `mutants` inside the runner of each file that passes, a test at a time. Gives those that were killed, and the
 * files with only what is still undecided as reached.
 */
export async function settleInPlace(
  suiteCopy: SuiteCopy,
  files: readonly Traced[],
  mutants: ReadonlySet<number>,
  jobs: number,
): Promise<{ killed: Set<number>; files: Traced[] }> {
  const { copy, subject } = suiteCopy;
  const killed = new Set<number>();
  const settle = async (traced: Traced): Promise<Traced> => {
    const { file, reached, isClean } = traced;
    const isSpared = (mutant: number) => killed.has(mutant) || !mutants.has(mutant);
    if (!isClean || [...reached].every(isSpared) || (await isRerunnable(traced))) return traced;
    const text = readText(file.path);
    copy.write(file.path, markTests(file.path, text));
    const { logs } = await watch(suiteCopy, [file], patienceFor(traced));
    const tests = logs.flat().filter(({ title }) => title !== undefined).length;
    const trials = { spared: [...subject.mutants().keys()].filter(isSpared), tests, deadline: Date.now() + TRIALS_MS };
    const verdicts =
      tests > 0 && (await tryInPlace(suiteCopy, [file], [...reached], TRIALS_MS + patienceFor(traced), trials));
    copy.write(file.path, text);
    if (!verdicts) return traced;
    for (const mutant of verdicts.killed) killed.add(mutant);
    return { ...traced, reached: new Set(verdicts.undecided) };
  };
  return { files: await inParallel(files, jobs, settle), killed };
}
