import { buildFor } from '../../pipeline/3-mutate.js';
import { reportOn } from '../../pipeline/7-report.js';
import { makeSuite } from '../../pipeline/pipeline.js';
import type { Searched } from '../../pipeline/search-and-mutate.js';
import { writeFormats } from '../../report/formats/write-formats.js';
import type { Report } from '../../report/report.js';
import { recheckTests } from '../../search/recheck.js';
import type { Schedule } from '../../search/schedule.js';
import type { State } from '../../stored/state/state.js';
import { readSuite } from '../../suite/read.js';
import { updateFindings } from './finding-records.js';
import type { Night } from './night.js';
import type { Resumed } from './resume.js';
import { baselineOf } from './snapshot.js';

/** Writes the suite and the reports, and returns the state for the next run to compare itself with. */
export async function conclude(
  { started, settings }: Night,
  resumed: Resumed,
  { ended, survey }: Searched,
  schedule: Schedule,
): Promise<{ report: Report; state: State }> {
  const { prepared, opened } = started;
  const { project, subject } = prepared;
  const { corpus, changes } = resumed;
  const stored = await readSuite(project);
  const updating = started.workers.lend({}, (workers) =>
    updateFindings(resumed, { workers, settings, deadline: schedule.end }),
  );
  const building = started.workers.lend(buildFor(started.prepared, corpus), async (workers) => {
    const written = stored.tests.map(({ test }) => test);
    const differences = await recheckTests(workers, written);
    const suite = await makeSuite({ prepared, workers, corpus, schedule, stored, differences, settings });
    return { suite, surveys: [survey ?? (await workers.ask('survey', {}, 2000))] };
  });
  const [{ suite, surveys }, { settled: findings, fixed, records }] = await Promise.all([building, updating]);
  const isLate = () => schedule.isInterrupted || performance.now() > schedule.end;
  const baseline = await baselineOf(started, resumed, [...suite.covered.keys()], isLate);

  const mutants = corpus.kills.size > 0 ? subject.mutants() : [];
  const outcome = { started, settings, schedule, corpus, suite, differences: new Map(), mutants, ended, surveys };
  const report = await reportOn({ ...outcome, findings }, { changes, fixed });
  const { reportDir: folder } = settings;
  const covered = new Set([...suite.covered.values(), suite.covered.size > 0 ? opened.coveredByLoading : []].flat());
  writeFormats(report, { folder, root: project.root, targets: subject.targets, covered });
  return { report, state: { ...resumed.state, baseline, findings: records } };
}
