import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { staleBuildOf } from '../../changes/stale-build.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import { withExamples } from '../../learn/examples.js';
import { learn } from '../../learn/learn.js';
import { startRun } from '../../pipeline/1-prepare.js';
import type { Controls } from '../../progress.js';
import { onePackage } from '../../project/one-package.js';
import type { Project } from '../../project/project.js';
import { defaultReportDir } from '../../report/report-folder.js';
import { defaultBudget, Schedule } from '../../search/schedule.js';
import type { Started } from '../../search/started.js';
import { canonical } from '../../stored/canonical.js';
import { type Checkout, checkOut } from './checkout.js';
import { compareVersions } from './compare-versions.js';
import type { Comparison } from './comparison.js';
import { strangenessBy, textsIn } from './realism.js';
import { writeSummary } from './summary.js';
import { surveyVersion } from './survey-version.js';

/** Searches the working tree and a git ref of it for calls on which they differ. `summary` is the file that says so for CI. */
export async function replayAgainst(
  ref: string,
  settings: Settings,
  controls: Controls,
): Promise<{ comparison: Comparison; summary: string }> {
  const project = await onePackage(settings);
  const checkout = checkOut(project.root, ref);
  const opened: Started[] = [];
  try {
    opened.push(await startRun(project, settings));
    const stale = staleBuildOf(opened[0]!.prepared);
    if (stale) throw new InputError(`${project.name} cannot be compared with '${ref}'.`, stale);
    opened.push(await startEarlier(project, checkout, settings, ref));
    const comparison = {
      package: project.name,
      ref,
      ...(await compare(opened[0]!, opened[1]!, ref, settings, controls)),
    };
    return { comparison, summary: await writeSummary(comparison, settings.reportDir ?? defaultReportDir(project)) };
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

async function compare(tree: Started, earlier: Started, ref: string, settings: Settings, controls: Controls) {
  const { startedAt, budget, maxSequences } = settings;
  const asked = budget ?? (maxSequences === undefined ? defaultBudget(tree.prepared) : Number.POSITIVE_INFINITY);
  const {
    started: now,
    known,
    budgetMs,
  } = await learn(tree, settings, { ...controls, budgetMs: asked, adds: false, keepsFailing: true });
  const recorded = known.sequences ?? [];
  const before = await withExamples(earlier, recorded);
  await Promise.all([now, before].flatMap(({ workers }) => workers.all.map((worker) => worker.stop())));

  const schedule = new Schedule(startedAt, startedAt + budgetMs, 0, maxSequences, controls);
  const strangeness = strangenessBy(recorded, textsIn(tree.prepared.facts.examples));
  const plan = { schedule, settings: { ...settings, signal: controls.signal }, strangeness };
  const newer = await surveyVersion(now, before, { ...plan, seeds: recorded });
  const older = await surveyVersion(before, now, { ...plan, seeds: [...newer.corpus.essentials(), ...recorded] });
  const calls = new Set(recorded.map(canonical));
  const found = await now.workers.lend({}, (workers) =>
    before.workers.lend({}, (theirs) =>
      compareVersions(
        { ...older, workers: theirs },
        { ...newer, workers },
        { strangeness, isLate: () => schedule.isPast(1), isRecorded: ({ sequence }) => calls.has(canonical(sequence)) },
      ),
    ),
  );
  const [own, gone] = [newer, older].map(({ unreached }) => unreached.map(({ file, line }) => `${file}:${line}`));
  const unreached = [
    ...own!,
    ...gone!.filter((place) => !own!.includes(place)).map((place) => `${place} as of ${ref}`),
  ];
  const covered = newer.changedLines + older.changedLines - own!.length - gone!.length;
  return {
    changes: settings.doubtful ? [...found.changes, ...found.doubtful] : found.changes,
    doubtful: settings.doubtful ? [] : found.doubtful,
    calls: newer.calls + older.calls,
    recorded: recorded.length,
    changedLines: { covered, total: covered + unreached.length },
    unreached,
    branches: { covered: newer.corpus.counts.branches, total: newer.corpus.branchTotal },
    interrupted: schedule.isInterrupted,
  };
}
