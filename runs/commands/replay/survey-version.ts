import type { Sequence } from '../../../engine/model/sequence.js';
import type { Observed } from '../../../engine/recorded/aim.js';
import { changedUnits, fingerprintsOf, type Unit } from '../../changes/fingerprints.js';
import { operationsReaching } from '../../changes/focus.js';
import type { Settings } from '../../config/settings.js';
import { allSourceOf } from '../../pipeline/report/all-source.js';
import { seedCorpus } from '../../pipeline/slices/seed-corpus.js';
import { searchSlice } from '../../pipeline/slices/slice.js';
import type { Controls } from '../../progress.js';
import { Corpus } from '../../search/corpus.js';
import type { Schedule } from '../../search/schedule.js';
import type { Started } from '../../search/started.js';
import type { WorkerPool } from '../../search/worker-pool.js';
import { canonical, compareText, distinct } from '../../stored/canonical.js';
import { type Aimed, aimAtChanges } from './aim-at-changes.js';
import { changedTargets, mutantsIn, strayBuildsOf } from './changed-code.js';

/** The share of the time that each version gets, and of that, where each of its steps ends. The rest is for comparing. */
const SHARES = { version: 0.43, wide: 0.25, focused: 0.45, leastAim: 0.35 };

export interface SurveyPlan {
  readonly schedule: Schedule;
  readonly settings: Settings & Controls;
  /** The calls of the project's tests, and what the other version's search has found. */
  readonly seeds: readonly Sequence[];
  strangeness(observed: Observed): number;
}

export interface Surveyed extends Aimed {
  readonly corpus: Corpus;
  /** Its functions that the other version lacks. */
  readonly changed: readonly Unit[];
  /** How many lines hold changed code, and those among them with some that no compared call ran. */
  readonly changedLines: number;
  readonly unreached: readonly { readonly file: string; readonly line: number }[];
}

/** Searches one version, its changed code most of all, and tries what it does on the other. */
export async function surveyVersion(started: Started, other: Started, plan: SurveyPlan): Promise<Surveyed> {
  const { schedule, settings, strangeness } = plan;
  const { subject } = started.prepared;
  const isStray = strayBuildsOf(started.prepared, other.prepared);
  const changed = changedUnits(subject, fingerprintsOf(other.prepared.subject)).filter(({ file }) => !isStray(file));
  const source = allSourceOf(started.prepared, settings);
  const targets = changedTargets(source, allSourceOf(other.prepared, settings)).filter(
    (id) => !isStray(source.targets[id]!.file),
  );
  const corpus = new Corpus(subject.targets, started.opened.coveredByLoading);
  const [start, ms] = [performance.now(), SHARES.version * schedule.workMs];
  const left = (share: number) => Math.max(200, start + share * ms - performance.now());
  const isPast = (share: number) => schedule.isInterrupted || performance.now() > start + share * ms;
  const sequences = Math.ceil((schedule.maxSequences ?? Number.POSITIVE_INFINITY) / 8);
  const controls: Controls = {
    signal: settings.signal,
    onProgress: (event) =>
      event.kind === 'progress' ? schedule.report(event.phase, corpus) : schedule.note(event.message),
  };
  await started.workers.lend({}, (workers) => seedCorpus(workers, corpus, plan.seeds, () => isPast(SHARES.wide)));
  await searchSlice(started, corpus, { seed: settings.seed, ms: left(SHARES.wide), sequences }, controls);
  const only = operationsReaching(corpus, changed);
  await searchSlice(started, corpus, { seed: settings.seed + 1, ms: left(SHARES.focused), sequences, only }, controls);

  const loadable = targets.filter((id) => id < subject.targets.length);
  const mutants = mutantsIn(
    loadable.map((id) => subject.targets[id]!),
    subject.mutants(),
  );
  const killers = mutants.flatMap((id) =>
    corpus.kills.get(id)?.sequence.length ? [corpus.kills.get(id)!.sequence] : [],
  );
  const seeds = [...new Set([...corpus.essentials(), ...killers, ...plan.seeds, ...corpus.others()])];
  const aim = (own: WorkerPool, theirs: WorkerPool) => {
    // However slow the jobs were to start, the step that compares must not be left out.
    const end = Math.max(start + ms, performance.now() + SHARES.leastAim * ms);
    const isAfter = (time: number) => schedule.isInterrupted || performance.now() > time;
    const limits = { sequences: 2 * sequences, isLate: () => isAfter(end), isOver: () => isAfter(end + ms / 2) };
    return aimAtChanges(own, theirs, { changed: { targets: loadable, mutants }, seeds, strangeness, ...limits });
  };
  const aimed = await started.workers.lend({ build: 'mutation' }, (own) =>
    other.workers.lend({}, (theirs) => aim(own, theirs)),
  );
  const isRun = (id: number) => aimed.reached.has(id) || corpus.coveredByLoading.includes(id);
  const linesOf = (ids: readonly number[]) =>
    distinct(
      ids.map((id) => ({ file: source.targets[id]!.file, line: source.targets[id]!.start.line })),
      canonical,
    ).sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  const unreached = linesOf(targets.filter((id) => !isRun(id)));
  return { ...aimed, corpus, changed, changedLines: linesOf(targets).length, unreached };
}
