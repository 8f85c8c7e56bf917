import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { builtFile } from '../../sandbox/built.js';
import { formatOf, isTypeScript } from '../../sandbox/compile/format.js';
import { wallFlags } from '../../sandbox/supervisor/wall.js';
import { readManifest } from '../suite/manifest/read.js';
import { isWorse, patienceFor, sizesOf, type Traced } from './baseline.js';
import type { Answer, Rerun } from './child/protocol.js';
import { inParallel } from './in-parallel.js';
import type { SuiteCopy } from './suite-copy.js';

const RERUN = builtFile('runs/score/child/rerun.js');

/** Whether a file is a node:test file that we wrote. Its tests leave nothing behind, so one process serves many mutants. */
export async function isRerunnable({ file, isClean }: Traced): Promise<boolean> {
  if (file.runner !== 'node' || !isClean || isTypeScript(file.path)) return false;
  const { files } = await readManifest(path.dirname(file.path)).catch(() => ({ files: [] }));
  return files.some((record) => record.file === path.basename(file.path));
}

/** Runs each file against those of `mutants` that it reaches and no other has killed. Returns the killed. */
export async function killedAmong(
  suiteCopy: SuiteCopy,
  files: readonly Traced[],
  mutants: readonly number[],
  { jobs, onTried }: { readonly jobs: number; readonly onTried: (mutant: number) => void },
): Promise<Set<number>> {
  const killed = new Set<number>();
  const quickestFirst = files.filter(({ sound }) => sound.size > 0).sort((a, b) => a.ms - b.ms);
  // A file never runs beside itself, where it could trip over its own ports and files.
  await inParallel(quickestFirst, jobs, async (traced) => {
    const untried = new Set(mutants.filter((mutant) => traced.reached.has(mutant)));
    const left = () => [...untried].filter((mutant) => !killed.has(mutant));
    const settle = (mutant: number, dies: boolean) => {
      untried.delete(mutant);
      if (dies) killed.add(mutant);
      onTried(mutant);
    };
    let isQuick = await isRerunnable(traced);
    while (isQuick && left().length > 0) isQuick = await rerun(suiteCopy, traced, left(), settle);
    for (const mutant of left()) {
      if (killed.has(mutant)) continue;
      const recording = { ...sizesOf(suiteCopy), mutant, allowance: allowanceFor(traced) };
      settle(mutant, isWorse(await suiteCopy.run(traced.file, patienceFor(traced), recording), traced));
    }
  });
  return killed;
}

/** Steps end an endless mutant much sooner than the clock would. */
function allowanceFor({ steps }: Traced): number {
  return 2_000_000 + 20 * steps;
}

/** Tries as many of `queue` as one process gets through. False if the file does not pass there even with no mutant. */
async function rerun(
  suiteCopy: SuiteCopy,
  traced: Traced,
  queue: readonly number[],
  settle: (mutant: number, dies: boolean) => void,
): Promise<boolean> {
  const { copy, container, subject } = suiteCopy;
  const { scratch } = container;
  const format = formatOf(traced.file.path);
  const job: Rerun = {
    ...sizesOf(suiteCopy),
    file: copy.of(traced.file.path),
    format,
    root: copy.of(subject.root),
    tests: traced.sound.size,
    queue,
    allowance: allowanceFor(traced),
  };
  const jobFile = path.join(scratch, `${randomUUID()}.json`);
  writeFileSync(jobFile, JSON.stringify(job));
  const wall = wallFlags({
    read: [scratch, RERUN, subject.root].map((place) => path.parse(place).root),
    write: [scratch],
  });
  // Module hooks run in a thread.
  const threads = format === 'module' ? ['--allow-worker'] : [];
  let [begun, settled] = [0, 0];
  await container.run({
    args: [...wall, ...threads, RERUN, jobFile],
    cwd: copy.of(traced.file.home),
    limitMs: patienceFor(traced),
    onAnswer(line) {
      if ((line as Answer) === 'trying') begun++;
      else settle(queue[settled++]!, (line as Answer) === 'killed');
    },
  });
  // The mutant that was on has ended the process, or hung it.
  if (begun > settled) settle(queue[settled]!, true);
  return begun > 0;
}
