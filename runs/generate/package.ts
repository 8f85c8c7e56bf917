import type { Settings } from '../config/settings.js';
import { settleFindings } from '../findings/settle.js';
import { readFindings } from '../findings/store.js';
import { InputError } from '../input-error.js';
import { Corpus, type Goals } from '../pipeline/corpus.js';
import { Crew } from '../pipeline/crew.js';
import { homesOf, killMutants } from '../pipeline/mutation-phase.js';
import type { Prepared } from '../pipeline/prepare.js';
import { recheckTests } from '../pipeline/recheck-phase.js';
import { defaultBudget, reserveFor, Schedule } from '../pipeline/schedule.js';
import { searchForCoverage } from '../pipeline/search-phase.js';
import { type Started, startRun } from '../pipeline/start.js';
import type { Controls } from '../progress.js';
import { describeLoadFailures } from '../project/load-failures.js';
import type { Project } from '../project/project.js';
import { duration } from '../report/figures.js';
import type { PackageResult } from '../report/result.js';
import { checkReportFolder, writeReport } from '../report/write-report.js';
import { readSuite } from '../suite/read.js';
import { assertWritable, prepareWriting } from '../suite/write.js';
import { adviceOn, setSecretsAside } from './old-secrets.js';
import { reportOf } from './report.js';
import { buildSuite } from './suite.js';

/** With `part`, the package has been prepared already, and only some of its code is to be tested. */
type PackageSettings = Settings & {
  readonly reportDir: string;
  readonly part?: { readonly prepared: Prepared; readonly goals: Goals };
};

/** Shares of the time that is left once the subject has loaded, and of a counted budget. */
const SHARES = { levelSearch: 0.18, search: 0.3, climbingSearch: 0.55, searchedSequences: 0.6 };
/** A strategy that stands for a paper does all the searching itself: its sequences are only graded by the mutants. */
const UNAIDED_SEARCH = 0.65;
/** Below this much time for the work, with a millisecond for each target and three loads, a second build costs more than it brings. */
const LEAST_MS_FOR_MUTANTS = 1200;
const MUTATION_STREAM = 100;

/** The whole flow for one package: search, kill mutants, minimise, confirm, write, report. */
export async function generatePackage(
  project: Project,
  settings: PackageSettings,
  controls: Controls,
): Promise<PackageResult> {
  assertWritable(project.tests.folder);
  await checkReportFolder(settings.reportDir);
  controls.onProgress?.({
    kind: 'progress',
    phase: 'loading',
    fraction: 0,
    sequences: 0,
    branches: { covered: 0, total: 0 },
  });
  const started = await startRun(project, settings, settings.part?.prepared);
  const crews = [started.crew];
  try {
    return await run(started, crews, settings, scheduleOf(started, settings, controls));
  } finally {
    await Promise.all(crews.map((crew) => crew.stop()));
  }
}

/** More mutants mean more tests to shrink. */
function polishingShare(mutants: number): number {
  return Math.min(0.24, 0.07 + mutants / 13_000);
}

function scheduleOf(
  { prepared }: Started,
  { startedAt, budget, maxSequences }: Settings,
  controls: Controls,
): Schedule {
  const total =
    budget ??
    (maxSequences === undefined ? defaultBudget(prepared, performance.now() - startedAt) : Number.POSITIVE_INFINITY);
  const { ms, msPerTest } = reserveFor(prepared);
  const schedule = new Schedule(startedAt, startedAt + total, ms, maxSequences, controls, msPerTest);
  if (budget === undefined && !schedule.counted)
    schedule.note(`Testing ${prepared.project.name} for up to ${duration(total / 1000)}.`);
  return schedule;
}

async function run(
  started: Started,
  crews: Crew[],
  settings: PackageSettings,
  schedule: Schedule,
): Promise<PackageResult> {
  const { prepared, crew, opened } = started;
  const { project, subject } = prepared;
  const found = await readSuite(project);
  const earlier = await readFindings(settings.reportDir);
  const rechecked = await recheckTests(
    crew,
    found.tests.map(({ test }) => test),
  );
  const { stored, differences, revealing } = setSecretsAside(subject, found, rechecked);
  if (revealing.length > 0) schedule.note(adviceOn(revealing));
  const corpus = new Corpus(subject.targets, opened.coveredByLoading, settings.part?.goals);
  const isAuto = settings.strategy === 'auto';
  const mutates = schedule.workMs >= LEAST_MS_FOR_MUTANTS + subject.targets.length + 3 * crew.loadMs;
  const sequences = settings.maxSequences ?? Number.POSITIVE_INFINITY;

  const searching = searchForCoverage(crew, corpus, schedule, {
    atLeast: isAuto && mutates ? SHARES.levelSearch : undefined,
    until: isAuto && mutates ? SHARES.search : UNAIDED_SEARCH,
    atMost: isAuto && mutates ? SHARES.climbingSearch : UNAIDED_SEARCH,
    sequences: isAuto && mutates ? Math.ceil(sequences * SHARES.searchedSequences) : sequences,
    stopsEarly: isAuto,
    seeds: stored.tests.map(({ test }) => test.sequence),
  });
  prepareWriting(project);
  let ended = await searching;
  const survey = await crew.ask('survey', {}, 2000);

  let finisher = crew;
  if (mutates && !schedule.isInterrupted) {
    const homes = homesOf(subject.mutants(), subject.targets);
    const mutating = new Crew(prepared, { ...crew.options, build: 'mutation', firstStream: MUTATION_STREAM, homes });
    crews.push(mutating);
    mutating.hazards.push(...crew.hazards);
    const loaded = await mutating.open();
    if (loaded?.failures.length === opened.failures.length) {
      finisher = mutating;
      const plan = {
        until: 1 - polishingShare(homes.length),
        sequences: isAuto ? sequences - corpus.counts.sequences : 0,
      };
      const stopped = await killMutants(mutating, loaded, corpus, schedule, plan);
      if (isAuto && stopped !== 'exhausted') ended = stopped;
    }
  }

  const [suite, findings] = await Promise.all([
    buildSuite({ prepared, crew: finisher, corpus, schedule, stored, differences, revealing, settings }),
    settleFindings({
      crew,
      found: corpus.findings,
      hazards: finisher.hazards,
      earlier,
      settings,
      deadline: schedule.isInterrupted ? 0 : schedule.end,
    }),
  ]);
  const mutants = finisher === crew ? [] : subject.mutants();
  const hunted = finisher === crew ? undefined : await finisher.ask('survey', {}, 2000);
  const fault = survey?.fault ?? hunted?.fault;
  if (fault) schedule.note(`fossick failed on some sequences, and left them out. Please report this: ${fault}`);
  const report = reportOf({
    started,
    settings,
    schedule,
    corpus,
    suite,
    findings,
    differences,
    mutants,
    ended,
    surveys: [survey, hunted],
  });
  await writeReport(report, {
    folder: settings.reportDir,
    root: project.root,
    sources: new Map(subject.files.map(({ path, text }) => [path, text])),
  });
  if (suite.written.files.every(({ tests }) => tests.length === 0)) {
    if (schedule.isInterrupted)
      throw new InputError(`Interrupted before any test was found for ${project.name}.`, 'Let it run for longer.');
    const [first] = report.untested;
    const why = first ? ` For ${first.operation}: ${first.reason}.` : '';
    const failures = opened.failures.length > 0 ? `\n${describeLoadFailures(opened.failures)}` : '';
    throw new InputError(
      `No test could be written for ${project.name}.${why}${failures}`,
      `The report in ${settings.reportDir} gives the reason for each operation.`,
    );
  }
  return { report, root: project.root, reportDir: settings.reportDir };
}
