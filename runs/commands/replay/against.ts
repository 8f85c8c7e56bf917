import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { Achieved } from '../../../engine/minimise/achieved.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { changedUnits, fingerprintsOf } from '../../changes/fingerprints.js';
import { operationsReaching } from '../../changes/focus.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import { startRun } from '../../pipeline/1-prepare.js';
import { buildFor } from '../../pipeline/3-mutate.js';
import { searchSlice } from '../../pipeline/slices/slice.js';
import type { Controls } from '../../progress.js';
import { onePackage } from '../../project/one-package.js';
import type { Project } from '../../project/project.js';
import type { Change, Count } from '../../report/report.js';
import { Corpus } from '../../search/corpus.js';
import { minimiseTests } from '../../search/minimise.js';
import { recordResults } from '../../search/record.js';
import { defaultBudget, Schedule } from '../../search/schedule.js';
import type { Started } from '../../search/started.js';
import { type Checkout, checkOut } from './checkout.js';
import { compareVersions, type Version } from './compare-versions.js';

/** The share of the time that each version gets, and of that, where each of its steps ends. The rest is for comparing. */
const SHARES = { version: 0.42, wide: 0.4, focused: 0.75, minimised: 0.9 };

export interface Comparison {
  readonly package: string;
  readonly ref: string;
  readonly changes: readonly Change[];
  /** How many calls were run on both versions. */
  readonly calls: number;
  /** Of the working tree: the functions that differ from the ref's, and how many of them were reached. */
  readonly changedFunctions: Count;
  readonly branches: Count;
  readonly interrupted: boolean;
}

/** Searches the working tree and a git ref of it, and finds the smallest calls on which they differ. */
export async function replayAgainst(ref: string, settings: Settings, controls: Controls): Promise<Comparison> {
  const project = await onePackage(settings);
  const checkout = checkOut(project.root, ref);
  const opened: Started[] = [];
  try {
    opened.push(await startRun(project, settings));
    opened.push(await startEarlier(project, checkout, settings, ref));
    return { package: project.name, ref, ...(await compare(opened[0]!, opened[1]!, settings, controls)) };
  } finally {
    await Promise.all(opened.map(({ workers }) => workers.stop()));
    checkout.remove();
  }
}

async function startEarlier({ root }: Project, { placeOf }: Checkout, settings: Settings, ref: string) {
  const there = (file: string, otherwise = file) => (existsSync(placeOf(file)) ? placeOf(file) : otherwise);
  const cwd = realpathSync.native(settings.cwd);
  const moved: Settings = {
    ...settings,
    cwd: there(cwd, placeOf(root)),
    target: placeOf(path.resolve(cwd, settings.target)),
    changed: undefined,
    setup: settings.setup.map((file) => there(file)),
    configFile: settings.configFile && there(settings.configFile),
  };
  try {
    return await startRun(await onePackage(moved), moved);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `As of '${ref}': ${error.message.split('\n')[0]!.replaceAll(placeOf(root), root)}`,
      'Name a ref at which the target is committed, and loads with the dependencies that are installed now.',
    );
  }
}

async function compare(now: Started, before: Started, settings: Settings, controls: Controls) {
  const { startedAt, budget, maxSequences } = settings;
  const total = budget ?? (maxSequences === undefined ? defaultBudget(now.prepared) : Number.POSITIVE_INFINITY);
  const schedule = new Schedule(startedAt, startedAt + total, 0, maxSequences, controls);
  const survey = (own: Started, other: Started) => {
    const changed = changedUnits(own.prepared.subject, fingerprintsOf(other.prepared.subject));
    return surveyVersion(own, changed, schedule, { ...settings, signal: controls.signal });
  };
  const newer = await survey(now, before);
  const older = await survey(before, now);
  const { changes, calls } = await now.workers.lend({}, (workers) =>
    before.workers.lend({}, (earlier) =>
      compareVersions({ ...older, workers: earlier }, { ...newer, workers }, () => schedule.isPast(1)),
    ),
  );
  const functions = newer.changed.flatMap(({ target }) => target ?? []);
  const { covered, counts, branchTotal } = newer.corpus;
  return {
    changes,
    calls,
    changedFunctions: { covered: functions.filter((id) => covered.has(id)).length, total: functions.length },
    branches: { covered: counts.branches, total: branchTotal },
    interrupted: schedule.isInterrupted,
  };
}

/** Searches one version, its changed functions most of all, and records what it does. */
async function surveyVersion(
  started: Started,
  changed: Version['changed'],
  whole: Schedule,
  { seed, signal }: Settings & Controls,
) {
  await started.workers.stop();
  const corpus = new Corpus(started.prepared.subject.targets, started.opened.coveredByLoading);
  const [start, ms] = [performance.now(), SHARES.version * whole.workMs];
  const left = (share: number) => Math.max(200, start + share * ms - performance.now());
  const sequences = Math.ceil((whole.maxSequences ?? Number.POSITIVE_INFINITY) / 4);
  const controls: Controls = {
    signal,
    onProgress: (event) => (event.kind === 'progress' ? whole.report(event.phase, corpus) : whole.note(event.message)),
  };
  await searchSlice(started, corpus, { seed, ms: left(SHARES.wide), sequences }, controls);
  const only = operationsReaching(corpus, changed);
  await searchSlice(started, corpus, { seed: seed + 1, ms: left(SHARES.focused), sequences, only }, controls);
  const tests = await started.workers.lend(buildFor(started.prepared, corpus), async (workers): Promise<TestCase[]> => {
    const minimising = new Schedule(start, performance.now() + left(SHARES.minimised), 0, undefined, controls);
    const minimised = await minimiseTests(workers, corpus, minimising, new Achieved());
    const end = performance.now() + left(1);
    const isLate = () => whole.isInterrupted || performance.now() > end;
    const others = await recordResults(workers, [...corpus.essentials(), ...corpus.others()], isLate);
    return [...minimised, ...others].map(({ test }) => test);
  });
  return { corpus, changed, tests };
}
