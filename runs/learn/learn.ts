import type { Sequence } from '../../engine/model/sequence.js';
import { relativePath } from '../../sandbox/paths.js';
import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import type { Controls } from '../progress.js';
import { defaultReportDir } from '../report/report-folder.js';
import { sum } from '../score/formulas.js';
import type { Known } from '../search/corpus.js';
import type { OwnTests } from '../search/own-tests.js';
import type { Started } from '../search/started.js';
import { callsOf } from './calls.js';
import { withExamples } from './examples.js';
import { ownTestFiles } from './own-files.js';
import { record } from './record.js';
import type { Recording } from './recording.js';
import { resolveCalls } from './resolve.js';

/** Of the budget, the most that the project's own tests may take. */
export const LEARNING_SHARE = 0.3;
/** Of that, what is kept for turning their calls into sequences. */
const RESOLVING_SHARE = 0.1;

export interface Learned {
  /** With jobs whose pools hold the values of the tests. They stop with the earlier jobs at the latest. */
  readonly started: Started;
  readonly known: Known;
  /** Present if the written tests are to add to the project's. */
  readonly own?: OwnTests | undefined;
}

export interface LearningPlan extends Controls {
  readonly budgetMs: number;
  /** Whether the command writes tests that can add to the project's. Otherwise those only give seeds. */
  readonly adds: boolean;
}

/** Runs the project's own tests, or recalls them, for the calls that they make and for what needs no further test. */
export async function learn(started: Started, settings: Settings, plan: LearningPlan): Promise<Learned> {
  const { prepared } = started;
  const folder = settings.reportDir ?? defaultReportDir(prepared.project);
  const [start, ms] = [performance.now(), LEARNING_SHARE * plan.budgetMs];
  const files = settings.ignoreTests ? [] : await ownTestFiles(prepared, folder);
  if (files.length === 0) return { started, known: {} };
  const end = start + (1 - RESOLVING_SHARE) * ms;
  const { jobs, framework } = settings;
  const adds = plan.adds && !settings.standalone;
  const recordings = await record(prepared, files, {
    ...plan,
    jobs,
    framework,
    folder,
    end,
    triesMutants: adds,
  }).catch((error: unknown): Recording[] => {
    if (error instanceof InputError)
      plan.onProgress?.({ kind: 'note', message: `Passed over the project's own tests: ${error.message}` });
    else if (!plan.signal?.aborted) throw error;
    return [];
  });
  const lateAt = Math.max(start + ms, performance.now() + RESOLVING_SHARE * ms);
  const isLate = () => plan.signal?.aborted === true || performance.now() > lateAt;
  const sequences = await resolveCalls(started.workers, callsOf(recordings, prepared.subject), isLate);
  const names = files.map((file) => relativePath(prepared.project.root, file));
  const own = ownTestsOf(recordings, names, sequences);
  const informed = await withExamples(started, sequences);
  if (!adds) return { started: informed, known: { sequences } };
  return { started: informed, known: { sequences, covered: [...own.covered], killed: [...own.killed] }, own };
}

function ownTestsOf(recordings: readonly Recording[], files: readonly string[], sequences: Sequence[]): OwnTests {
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
        ...unrun.map((file) => ({ file, reason: 'its share of the budget ran out first; the next run goes on' })),
      ],
    },
    covered: new Set(recordings.flatMap(({ covered }) => covered)),
    killed,
    undecided: new Set(undecided.filter((mutant) => !killed.has(mutant))),
    sequences,
  };
}
