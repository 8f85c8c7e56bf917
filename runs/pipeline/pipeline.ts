import type { Settings } from '../config/settings.js';
import { settleFindings } from '../findings/settle.js';
import { readFindings } from '../findings/store.js';
import { InputError } from '../input-error.js';
import type { Controls } from '../progress.js';
import type { Project } from '../project/project.js';
import { describeLoadFailures } from '../report/load-failures.js';
import type { PackageResult } from '../report/result.js';
import { checkReportFolder } from '../report/write-report.js';
import { Corpus, type Known } from '../search/corpus.js';
import type { Prepared } from '../search/prepared.js';
import { recheckTests } from '../search/recheck.js';
import { defaultBudget, reserveFor, Schedule } from '../search/schedule.js';
import type { Started } from '../search/started.js';
import { readSuite } from '../suite/read.js';
import { assertWritable, prepareWriting } from '../suite/write.js';
import { duration } from '../words.js';
import { startRun } from './1-prepare.js';
import { buildTests } from './4-build-tests.js';
import { confirmBuilt } from './5-confirm.js';
import { writeTests } from './6-write.js';
import { reportOn } from './7-report.js';
import { adviceOn, setSecretsAside } from './prepare/old-secrets.js';
import { searchAndMutate } from './search-and-mutate.js';
import type { Suite, SuiteInput } from './suite.js';

export interface PipelineInput {
  readonly project: Project;
  readonly settings: Settings & { readonly reportDir: string };
  readonly controls: Controls;
  readonly known?: Known;
  /** The same entries, read and analyzed already. */
  readonly prepared?: Prepared;
}

/** Shares of the time that is left once the subject has loaded, and of a counted budget. */
const SHARES = { levelSearch: 0.18, search: 0.3, climbingSearch: 0.55, searchedSequences: 0.6 };
/** The share of a search that the mutants do not help. */
const UNAIDED_SEARCH = 0.65;
/** Below this much time for the work, with a millisecond for each target and three loads, a second build costs more than it brings. */
const LEAST_MS_FOR_MUTANTS = 1200;

/** The whole flow for one package. The numbered files beside this one are its phases. */
export async function runPipeline(input: PipelineInput): Promise<PackageResult> {
  const { project, settings, controls, known = {} } = input;
  assertWritable(project.tests.folder);
  await checkReportFolder(settings.reportDir);
  controls.onProgress?.({
    kind: 'progress',
    phase: 'loading',
    fraction: 0,
    sequences: 0,
    branches: { covered: 0, total: 0 },
  });
  const started = await startRun(project, settings, { earlier: input.prepared, values: known.values });
  try {
    return await run(started, known, settings, scheduleOf(started, settings, controls));
  } finally {
    await started.workers.stop();
  }
}

/** Keeps the stored tests, adds what gains something beyond them, and writes what repeats. */
export async function makeSuite(input: SuiteInput): Promise<Suite> {
  const built = await buildTests(input);
  input.schedule.report('writing', input.corpus);
  return writeTests(input, built, await confirmBuilt(input, built));
}

/** More mutants mean more tests to shrink. */
function minimisingShare(mutants: number): number {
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
  known: Known,
  settings: PipelineInput['settings'],
  schedule: Schedule,
): Promise<PackageResult> {
  const { prepared, workers, opened } = started;
  const { project, subject } = prepared;
  const found = await readSuite(project);
  const earlier = await readFindings(settings.reportDir);
  const rechecked = await recheckTests(
    workers,
    found.tests.map(({ test }) => test),
  );
  const { stored, differences, revealing } = setSecretsAside(subject, found, rechecked);
  if (revealing.length > 0) schedule.note(adviceOn(revealing));
  const corpus = new Corpus(subject.targets, opened.coveredByLoading, known);
  const isAuto = settings.strategy === 'auto';
  const mutates = schedule.workMs >= LEAST_MS_FOR_MUTANTS + subject.targets.length + 3 * workers.loadMs;
  const sequences = settings.maxSequences ?? Number.POSITIVE_INFINITY;

  const isAided = isAuto && mutates;
  const searching = searchAndMutate(started, corpus, schedule, {
    search: {
      atLeast: isAided ? SHARES.levelSearch : undefined,
      until: isAided ? SHARES.search : UNAIDED_SEARCH,
      atMost: isAided ? SHARES.climbingSearch : UNAIDED_SEARCH,
      sequences: isAided ? Math.ceil(sequences * SHARES.searchedSequences) : sequences,
      stopsEarly: isAuto,
      seeds: [...stored.tests.map(({ test }) => test.sequence), ...(known.sequences ?? [])],
    },
    mutateUntil: mutates ? (mutants) => 1 - minimisingShare(mutants) : undefined,
    sequences,
  });
  prepareWriting(project);
  const { ended, survey, mutating } = await searching;

  const deadline = schedule.isInterrupted ? 0 : schedule.end;
  const [suite, findings] = await Promise.all([
    makeSuite({ prepared, workers: mutating ?? workers, corpus, schedule, stored, differences, revealing, settings }),
    settleFindings({ workers, found: corpus.findings, earlier, settings, deadline }),
  ]);
  const surveys = [survey, await mutating?.ask('survey', {}, 2000)];
  const mutants = mutating ? subject.mutants() : [];
  const report = await reportOn({
    started,
    settings,
    schedule,
    corpus,
    suite,
    findings,
    differences,
    mutants,
    ended,
    surveys,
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
