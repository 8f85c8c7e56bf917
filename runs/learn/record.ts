import path from 'node:path';
import { groupBy } from '../../engine/group-by.js';
import { relativePath } from '../../sandbox/paths.js';
import type { Settings } from '../config/settings.js';
import type { Controls } from '../progress.js';
import type { TestFile } from '../runners/run-file.js';
import { RUNNERS } from '../runners/runners.js';
import { withScratch } from '../runners/scratch.js';
import { sum } from '../score/formulas.js';
import { inParallel } from '../score/in-parallel.js';
import { SuiteCopy } from '../score/suite-copy.js';
import { tryInPlace, watch } from '../score/watch.js';
import type { Prepared } from '../search/prepared.js';
import { counted } from '../words.js';
import { readRecordings, writeRecordings } from './cache.js';
import { layOut } from './lay-out.js';
import { readProjectFiles } from './project-files.js';
import { type Recording, recordingOf } from './recording.js';

/** For one start of a runner, where the budget allows more or only counts bound the run. */
const LONGEST_RUN_MS = 60_000;
const LEAST_RUN_MS = 300;
const FILES_PER_BATCH = 12;
/** What ran out of time is tried again only with this many times as much. */
const WORTH_AGAIN = 1.5;
/** The survivors that many tests reach would otherwise take all the time. */
const MOST_TRIES = 150;

export interface RecordPlan extends Controls, Pick<Settings, 'jobs'> {
  /** Where the recordings are kept. */
  readonly folder: string;
  /** A `performance.now()`, or infinity. */
  readonly end: number;
  readonly triesMutants: boolean;
}

/** Runs those of `files` that no earlier run has recorded, and then tries the mutants on them, as far as time allows. */
export async function record(prepared: Prepared, files: readonly string[], plan: RecordPlan): Promise<Recording[]> {
  const { folder, end, jobs } = plan;
  const { root } = prepared.project;
  const project = await readProjectFiles(prepared, folder, end);
  const hash = `${project.hash} ${prepared.subject.targets.length} ${prepared.subject.mutants().length}`;
  const left = () => end - performance.now();
  const allowed = Math.min(LONGEST_RUN_MS, left());
  const stands = ({ cutAtMs = Number.POSITIVE_INFINITY }) => WORTH_AGAIN * cutAtMs > allowed;
  const recordings = readRecordings(folder, hash).filter(stands);
  const unrecorded = files.filter((file) => !recordings.some((own) => own.files.includes(relativePath(root, file))));
  const needsTrials = ({ followed, reached, cutAtMs, verdicts }: Recording) =>
    plan.triesMutants && followed > 0 && reached.length > 0 && !cutAtMs && !(verdicts && stands(verdicts));
  if (left() < LEAST_RUN_MS || (unrecorded.length === 0 && !recordings.some(needsTrials))) return recordings;

  plan.onProgress?.({ kind: 'note', message: `Running the project's own tests: ${counted(files.length, 'file')}.` });
  await withScratch(async (scratch) => {
    const suiteCopy = new SuiteCopy(prepared.subject, files, scratch, plan);
    await layOut(suiteCopy, project);
    const batches = batchesOf(filesNamed(suiteCopy, unrecorded), Number.isFinite(end) ? jobs : 1);
    let waiting = batches.length;
    const recordBatch = async (batch: readonly TestFile[]): Promise<Recording[]> => {
      // One that hangs must leave time for those that wait.
      const limitMs = Math.min(LONGEST_RUN_MS, left() * (--waiting >= jobs ? 0.7 : 1));
      if (limitMs < LEAST_RUN_MS) return [];
      const names = batch.map((file) => relativePath(root, file.path));
      const watched = await watch(suiteCopy, batch, limitMs);
      // One file that does not load can keep a runner from running any.
      if (batch.length > 1 && watched.results.every(({ broken, timedOut }) => broken !== undefined && !timedOut))
        return (await inParallel(batch, 1, (file) => recordBatch([file]))).flat();
      const recording = recordingOf(names, watched, allowed);
      // One that only began late gets its turn in the next run.
      return recording.cutAtMs && limitMs < allowed / 3 ? [] : [recording];
    };
    recordings.push(...(await inParallel(batches, jobs, recordBatch)).flat());
    const due = recordings.filter(needsTrials);
    const verdicts = await tryMutants(suiteCopy, due, recordings, { ...plan, allowed });
    for (const [i, own] of due.entries()) own.verdicts = verdicts[i] ?? own.verdicts;
  });
  await writeRecordings(folder, hash, recordings);
  return recordings;
}

/** The verdicts of each of `due`, where there was time to get any. */
async function tryMutants(
  suiteCopy: SuiteCopy,
  due: readonly Recording[],
  all: readonly Recording[],
  { end, jobs, allowed }: RecordPlan & { readonly allowed: number },
): Promise<Recording['verdicts'][]> {
  const killed = new Set(all.flatMap(({ verdicts }) => verdicts?.killed ?? []));
  const verdicts: Recording['verdicts'][] = [];
  let testsLeft = sum(due.map(({ followed }) => followed));
  // Side by side, a counted run would find other kills each time.
  await inParallel(
    [...due.entries()],
    Number.isFinite(end) ? jobs : 1,
    async ([i, { files, followed, reached, ms }]) => {
      const left = Math.min(LONGEST_RUN_MS, end - performance.now());
      const shareMs = ms + (left - ms) * Math.min(1, (jobs * followed) / testsLeft);
      testsLeft -= followed;
      if (left < ms + LEAST_RUN_MS) return;
      // The tests themselves have to run too, once the trials have stopped.
      const deadline = Date.now() + Math.min(shareMs, left - ms / 2);
      const trials = { spared: [...killed], sample: { mostTries: MOST_TRIES }, tests: followed, deadline };
      const own = await tryInPlace(suiteCopy, filesNamed(suiteCopy, files), reached, left, trials);
      for (const mutant of own.killed) killed.add(mutant);
      verdicts[i] = { ...own, cutAtMs: Date.now() > deadline ? allowed : undefined };
    },
  );
  return verdicts;
}

/** Starting a runner takes longer than most files do, so one that can run several gets several. */
function batchesOf(files: readonly TestFile[], jobs: number): TestFile[][] {
  return [...groupBy(files, ({ runner }) => runner)].flatMap(([runner, own]) => {
    const isShared = runner !== 'script' && RUNNERS[runner].runsSeveral;
    const count = isShared ? Math.max(jobs, Math.ceil(own.length / FILES_PER_BATCH)) : own.length;
    return [...groupBy(own, (file) => own.indexOf(file) % count).values()];
  });
}

function filesNamed({ files, subject }: SuiteCopy, names: readonly string[]): TestFile[] {
  return files.filter((file) => names.some((name) => path.resolve(subject.root, name) === file.path));
}
