import { relativePath } from '../../sandbox/paths.js';
import type { Subject } from '../../sandbox/subject.js';
import type { Settings } from '../config/settings.js';
import type { Controls } from '../progress.js';
import { defaultReportDir } from '../report/report-folder.js';
import { sum } from '../score/formulas.js';
import type { Known } from '../search/corpus.js';
import { generatedFilesOf } from '../search/generated.js';
import type { OwnTests } from '../search/own-tests.js';
import type { Started } from '../search/started.js';
import { callsOf } from './calls.js';
import { withExamples } from './examples.js';
import { ownTestFiles } from './own-files.js';
import { record } from './record.js';
import type { Recording } from './recording.js';
import { resolveCalls } from './resolve.js';

/** Of the budget, the most that the project's own tests may take. */
const LEARNING_SHARE = 0.3;
/** A default budget is too short for many a runner to start, so without one the tests may take this long. */
const LEAST_MS_WITHOUT_BUDGET = 40_000;
/** Of that, what is kept for turning their calls into sequences. */
const RESOLVING_SHARE = 0.1;

export interface Learned {
  /** With jobs whose pools hold the values of the tests. */
  readonly started: Started;
  readonly known: Known;
  /** The budget of the run, which has grown if it was the default. */
  readonly budgetMs: number;
  /** Present if the written tests are to add to the project's. */
  readonly own?: OwnTests | undefined;
}

export interface LearningPlan extends Controls {
  readonly budgetMs: number;
  /** Whether the command writes tests that can add to the project's. Otherwise those only give seeds. */
  readonly adds: boolean;
  /** Whether the calls of failing tests are wanted too: a test may fail for the very change that is looked for. */
  readonly keepsFailing?: boolean;
}

/** Runs the project's own tests, or recalls them, for the calls that they make and for what needs no further test. */
export async function learn(started: Started, settings: Settings, plan: LearningPlan): Promise<Learned> {
  const { prepared } = started;
  const folder = settings.reportDir ?? defaultReportDir(prepared.project);
  const [start, share] = [performance.now(), LEARNING_SHARE * plan.budgetMs];
  const isOpenEnded = settings.budget === undefined && settings.maxSequences === undefined;
  const ms = isOpenEnded ? Math.max(share, LEAST_MS_WITHOUT_BUDGET) : share;
  const files = settings.ignoreTests ? [] : await ownTestFiles(prepared, folder);
  if (files.length === 0) return { started, known: {}, budgetMs: plan.budgetMs };

  const adds = plan.adds && !settings.standalone;
  const end = start + (1 - RESOLVING_SHARE) * ms;
  let whyUnrun = 'its share of the budget ran out first';
  const recordings = await record(prepared, files, { ...plan, jobs: settings.jobs, folder, end, triesMutants: adds })
    // The search can do without them.
    .catch((error: Error): Recording[] => {
      whyUnrun = plan.signal?.aborted ? 'the run was interrupted' : error.message.split('\n')[0]!;
      plan.onProgress?.({ kind: 'note', message: `Passed over the project's own tests: ${whyUnrun}` });
      return [];
    });
  const lateAt = Math.max(start + ms, performance.now() + RESOLVING_SHARE * ms);
  const isLate = () => plan.signal?.aborted === true || performance.now() > lateAt;
  const sources = plan.keepsFailing
    ? recordings.map((own) => ({ ...own, calls: own.allCalls ?? own.calls }))
    : recordings;
  const sequences = await resolveCalls(started.workers, callsOf(sources, prepared.subject), isLate);
  const names = files.map((file) => relativePath(prepared.project.root, file));
  const own = { ...ownTestsOf(recordings, names, whyUnrun), sequences };
  return {
    started: await withExamples(started, sequences),
    budgetMs: isOpenEnded ? grownBudget(plan.budgetMs, performance.now() - start) : plan.budgetMs,
    ...(adds
      ? {
          own,
          known: {
            sequences,
            covered: [...own.covered],
            killed: [...own.killed, ...mutantsInGenerated(prepared.subject)],
          },
        }
      : { known: { sequences } }),
  };
}

/** The tests' time comes on top of a default budget. Code that is slow to test is slow to search, so the rest is no shorter. */
export function grownBudget(budgetMs: number, testsMs: number): number {
  return testsMs + Math.max(budgetMs, Math.min(testsMs, LEAST_MS_WITHOUT_BUDGET));
}

function mutantsInGenerated(subject: Subject): number[] {
  const generated = generatedFilesOf(subject);
  return generated.size === 0 ? [] : subject.mutants().flatMap(({ file }, id) => (generated.has(file) ? id : []));
}

function ownTestsOf(
  recordings: readonly Recording[],
  files: readonly string[],
  whyUnrun: string,
): Omit<OwnTests, 'sequences'> {
  const killed = new Set(recordings.flatMap(({ verdicts }) => verdicts?.killed ?? []));
  const undecided = recordings.flatMap(({ verdicts, reached }) => verdicts?.undecided ?? reached);
  const unrun = files.filter((file) => !recordings.some((recording) => recording.files.includes(file)));
  return {
    tally: {
      files: files.length,
      passed: sum(recordings.map(({ passed }) => passed)),
      failed: sum(recordings.map(({ failed }) => failed)),
      passedOver: [
        ...recordings.flatMap(({ passedOver }) => passedOver),
        ...unrun.map((file) => ({ file, reason: whyUnrun })),
      ],
    },
    covered: new Set(recordings.flatMap(({ covered }) => covered)),
    killed,
    undecided: new Set(undecided.filter((mutant) => !killed.has(mutant))),
  };
}
