import type { Settings } from '../config/settings.js';
import { settleFindings } from '../findings/settle.js';
import { readFindings } from '../findings/store.js';
import { InputError } from '../input-error.js';
import { type Learned, learn } from '../learn/learn.js';
import type { Controls } from '../progress.js';
import { NothingChanged } from '../project/find-projects.js';
import type { Project } from '../project/project.js';
import { describeLoadFailures } from '../report/load-failures.js';
import type { PackageResult } from '../report/result.js';
import { checkReportFolder } from '../report/write-report.js';
import { Corpus, type Known } from '../search/corpus.js';
import type { Prepared } from '../search/prepared.js';
import { defaultBudget, reserveFor, Schedule } from '../search/schedule.js';
import { narrowed } from '../search/scope.js';
import type { Started } from '../search/started.js';
import type { WorkerPool } from '../search/worker-pool.js';
import type { Precedents } from '../suite/proof/precedents.js';
import { assertWritable, prepareWriting } from '../suite/write.js';
import { duration } from '../words.js';
import { startRun } from './1-prepare.js';
import { mutationBuild } from './3-mutate.js';
import { buildTests } from './4-build-tests.js';
import { confirmBuilt } from './5-confirm.js';
import { writeTests } from './6-write.js';
import { reportOn } from './7-report.js';
import { allSourceOf } from './report/all-source.js';
import { earlierMutation, mutationOf, NO_MUTANTS } from './report/mutation.js';
import { agendaOf } from './rerun/agenda.js';
import { earlierReport } from './rerun/earlier-report.js';
import { reviewSuite } from './rerun/review.js';
import { type Searched, searchAndMutate } from './search-and-mutate.js';
import { seedCorpus } from './slices/seed-corpus.js';
import type { Suite, SuiteInput } from './suite.js';

export interface PipelineInput {
  readonly project: Project;
  readonly settings: Settings & { readonly reportDir: string };
  readonly controls: Controls;
  /** With this, the project's own tests are not looked at. */
  readonly known?: Known;
  /** The settings with the budget that was meant for the package, where `settings` has what is left of it. */
  readonly asked?: Settings;
  /** The same entries, read and analyzed already. */
  readonly prepared?: Prepared;
  readonly precedents?: Precedents;
}

/** Shares of the time that is left once the subject has loaded, and of a counted budget. */
const SHARES = { levelSearch: 0.18, search: 0.3, climbingSearch: 0.55, searchedSequences: 0.6 };
/** The share that is kept for running the calls of the project's own tests against mutants. */
const ESTIMATING_SHARE = 0.08;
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
    const budgetMs = budgetOf(started, settings);
    const learned = input.known
      ? { started, known, budgetMs }
      : await learn(started, settings, { ...controls, budgetMs, adds: true });
    return await run(learned, input, scheduleOf(learned, settings, controls));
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

function budgetOf({ prepared, workers }: Started, { startedAt, budget, maxSequences }: Settings): number {
  if (budget !== undefined || maxSequences !== undefined) return budget ?? Number.POSITIVE_INFINITY;
  return defaultBudget(prepared, performance.now() - startedAt, workers.loadMs);
}

function scheduleOf(
  { started: { prepared, workers }, budgetMs }: Learned,
  settings: Settings,
  controls: Controls,
): Schedule {
  const { startedAt, budget, maxSequences } = settings;
  const { ms, msPerTest } = reserveFor(prepared, workers.loadMs);
  const schedule = new Schedule(startedAt, startedAt + budgetMs, ms, maxSequences, controls, msPerTest);
  if (budget === undefined && !schedule.counted)
    schedule.note(`Testing ${prepared.project.name} for up to ${duration(budgetMs / 1000)}.`);
  return schedule;
}

async function run(
  { started: whole, known, own }: Learned,
  { settings, asked = settings, precedents }: PipelineInput,
  schedule: Schedule,
): Promise<PackageResult> {
  const review = await reviewSuite(whole, settings, (message) => schedule.note(message));
  const earlier = await readFindings(settings.reportDir);
  // What an earlier search found is known only where its report is, and a gate does not take its word for it.
  const seeksBugs = earlier === undefined || settings.doubtful || settings.failOn.some((gate) => gate !== 'changes');
  const last = earlierReport(settings.reportDir);
  const searched = seeksBugs || !Array.isArray(last.searched) ? [] : last.searched;
  const agenda = await agendaOf(whole, review, { settings: asked, own, searched });
  if (agenda.isEmpty && review.stored.tests.length === 0) throw new NothingChanged(settings.changed!);
  const started = agenda.scope && !agenda.isIdle ? await narrowed(whole, agenda.scope) : whole;
  const { prepared, workers, opened } = started;
  const { project, subject } = prepared;
  const corpus = new Corpus(subject.targets, opened.coveredByLoading, known);
  const isAuto = settings.strategy === 'auto';
  const mutates = schedule.workMs >= LEAST_MS_FOR_MUTANTS + subject.targets.length + 3 * workers.loadMs;
  const sequences = settings.maxSequences ?? Number.POSITIVE_INFINITY;

  if (!agenda.isIdle)
    await seedCorpus(workers, corpus, known.sequences ?? [], () => schedule.isPast(SHARES.levelSearch));
  const isAided = isAuto && mutates;
  const searching: Promise<Searched> = agenda.isIdle
    ? Promise.resolve({ ended: 'unchanged', survey: undefined })
    : searchAndMutate(started, corpus, schedule, {
        search: {
          atLeast: isAided ? SHARES.levelSearch : undefined,
          until: isAided ? SHARES.search : UNAIDED_SEARCH,
          atMost: isAided ? SHARES.climbingSearch : UNAIDED_SEARCH,
          sequences: isAided ? Math.ceil(sequences * SHARES.searchedSequences) : sequences,
          stopsEarly: isAuto,
          seeds: review.stored.tests.flatMap(({ test }) => (agenda.searches(test) ? [test.sequence] : [])),
        },
        mutateUntil: mutates ? (mutants) => 1 - minimisingShare(mutants) - (own ? ESTIMATING_SHARE : 0) : undefined,
        isFirm: own !== undefined,
        sequences,
      });
  if (!agenda.isIdle) prepareWriting(project);
  const { ended, survey, mutating } = await searching;

  const deadline = schedule.isInterrupted ? 0 : schedule.end;
  const { wants } = agenda;
  const turnsOf = (tested: ReadonlySet<string>) => agenda.turnsOf(survey, corpus, tested);
  const [suite, findings] = await Promise.all([
    makeSuite({
      ...review,
      prepared,
      workers: mutating ?? workers,
      corpus,
      schedule,
      settings,
      own,
      wants,
      turnsOf,
      precedents,
    }),
    settleFindings({ workers, found: corpus.findings, earlier, settings, deadline }),
  ]);
  const surveys = [agenda.completed(survey), await mutating?.ask('survey', {}, 2000)];
  const grade = (pool: WorkerPool) => mutationOf(pool, suite, corpus, schedule);
  const regrade = () => earlierMutation(last, prepared, suite) ?? workers.lend(mutationBuild(prepared), grade);
  const mutation = await (mutating ? grade(mutating) : agenda.isIdle && mutates ? regrade() : NO_MUTANTS);
  const report = await reportOn(
    {
      started,
      settings,
      schedule,
      corpus,
      suite,
      own,
      findings,
      source: allSourceOf(prepared, settings),
      mutation,
      ended,
      surveys,
    },
    { searched: schedule.isInterrupted ? [] : agenda.searchedAfter(suite.turns) },
  );
  if (!suite.gaps && suite.written.files.every(({ tests }) => tests.length === 0)) {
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
