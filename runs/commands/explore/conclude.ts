import { buildFor } from '../../pipeline/3-mutate.js';
import { reportOn } from '../../pipeline/7-report.js';
import { makeSuite } from '../../pipeline/pipeline.js';
import { allSourceOf } from '../../pipeline/report/all-source.js';
import { mutationOf, NO_MUTANTS } from '../../pipeline/report/mutation.js';
import { reviewSuite } from '../../pipeline/rerun/review.js';
import type { Searched } from '../../pipeline/search-and-mutate.js';
import { writeFormats } from '../../report/formats/write-formats.js';
import type { Report } from '../../report/report.js';
import type { Schedule } from '../../search/schedule.js';
import type { State } from '../../stored/state/state.js';
import { updateFindings } from './finding-records.js';
import type { Night } from './night.js';
import { markOldCode } from './old-code.js';
import type { Resumed } from './resume.js';
import { baselineOf } from './snapshot.js';

/** Writes the suite and the reports, and returns the state for the next run to compare itself with. */
export async function conclude(
  { started, settings, own }: Night,
  resumed: Resumed,
  { ended, survey }: Searched,
  schedule: Schedule,
): Promise<{ report: Report; state: State }> {
  const { prepared } = started;
  const { project } = prepared;
  const { corpus, changes } = resumed;
  const updating = started.workers.lend({}, async (workers) => {
    const update = await updateFindings(resumed, { workers, settings, deadline: schedule.end });
    return { ...update, settled: await markOldCode(workers, update.settled, resumed.state.baseline) };
  });
  const building = started.workers.lend(buildFor(started.prepared, corpus), async (workers) => {
    const review = await reviewSuite({ ...started, workers }, settings, (message) => schedule.note(message));
    const suite = await makeSuite({ ...review, prepared, workers, corpus, schedule, settings, own });
    const mutation = corpus.kills.size > 0 ? await mutationOf(workers, suite, corpus, schedule) : NO_MUTANTS;
    return { suite, mutation, surveys: [survey ?? (await workers.ask('survey', {}, 2000))] };
  });
  const [{ suite, mutation, surveys }, { settled: findings, fixed, records }] = await Promise.all([building, updating]);
  const isLate = () => schedule.isInterrupted || performance.now() > schedule.end;
  const baseline = await baselineOf(started, resumed, [...suite.covered.keys()], isLate);

  const source = allSourceOf(prepared, settings);
  const outcome = { started, settings, schedule, corpus, suite, own, source, mutation, ended, surveys };
  const report = await reportOn({ ...outcome, findings }, { changes, fixed });
  const { reportDir: folder } = settings;
  const covered = new Set([...suite.covered.values(), suite.loaded, [...(own?.covered ?? [])]].flat());
  writeFormats(report, { folder, root: project.root, targets: source.targets, covered });
  return { report, state: { ...resumed.state, baseline, findings: records } };
}
