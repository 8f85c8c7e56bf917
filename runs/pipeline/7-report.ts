import type { Survey } from '../../engine/worker/tasks.js';
import type { Settings } from '../config/settings.js';
import type { Settled } from '../findings/settle.js';
import { commandWith } from '../project/command.js';
import { adviceFor } from '../project/load-advice.js';
import { REPORT_FORMAT, type Report } from '../report/report.js';
import { writeReport } from '../report/write-report.js';
import type { Corpus } from '../search/corpus.js';
import type { OwnTests } from '../search/own-tests.js';
import type { Schedule } from '../search/schedule.js';
import type { Started } from '../search/started.js';
import type { AllSource } from './report/all-source.js';
import { coverageOf } from './report/coverage.js';
import { ownTestsOf } from './report/own-tests.js';
import { replacedOf } from './report/replaced.js';
import { uncheckedOf } from './report/unchecked.js';
import { withLoadAdvice } from './report/unloaded.js';
import { untestedOf } from './report/untested.js';
import type { Suite } from './suite.js';

export interface RunRecord {
  readonly started: Started;
  readonly settings: Settings & { readonly reportDir: string };
  readonly schedule: Schedule;
  readonly corpus: Corpus;
  readonly suite: Suite;
  readonly own?: OwnTests | undefined;
  readonly findings: Settled;
  readonly source: AllSource;
  readonly mutation: Report['mutation'];
  readonly ended: Report['ended'];
  /** Of the search, and of the mutant search. */
  readonly surveys: readonly (Survey | undefined)[];
}

/** Writes the report of a run. `more` holds what only its command knows. */
export async function reportOn(run: RunRecord, more: Partial<Report> = {}): Promise<Report> {
  const { project } = run.started.prepared;
  const fault = run.surveys.find((survey) => survey?.fault)?.fault;
  if (fault) run.schedule.note(`fossick failed on some sequences, and left them out. Please report this: ${fault}`);
  const report = { ...reportOf(run), ...more };
  const sources = new Map(run.source.files.map(({ path, text }) => [path, text]));
  await writeReport(report, { folder: run.settings.reportDir, root: project.root, sources });
  return report;
}

function reportOf(run: RunRecord): Report {
  const { started, settings, schedule, corpus, suite, findings, source, mutation, ended, surveys } = run;
  const { prepared, opened } = started;
  const { project } = prepared;
  const coverage = coverageOf(prepared, suite, source);
  const yields = Object.assign({}, ...surveys.toReversed().map((survey) => survey?.yields)) as Survey['yields'];
  return {
    formatVersion: REPORT_FORMAT,
    package: project.name,
    seed: settings.seed,
    strategy: settings.strategy,
    sandbox: prepared.sandbox,
    seconds: Math.round(performance.now() - settings.startedAt) / 1000,
    ended: schedule.isInterrupted ? 'interrupted' : ended,
    sequences: { executed: corpus.counts.sequences, calls: corpus.counts.calls },
    ...coverage,
    uncovered: withLoadAdvice(coverage.uncovered, started),
    timeline: schedule.timeline,
    mutation,
    ...(run.own && { ownTests: ownTestsOf(run.own, suite, prepared.subject, source) }),
    suite: {
      framework: project.tests.framework,
      command: commandWith(
        project.tests,
        suite.written.files.map(({ path }) => path),
      ),
      files: suite.written.files.map(({ path, tests }) => ({
        path,
        tests: tests.map(({ title, line }) => ({ title, line })),
      })),
      added: suite.written.added,
      ...suite.proof,
    },
    changes: suite.status.changes,
    findings: findings.reported,
    doubtful: findings.doubtful,
    untested: untestedOf(started, surveys[0], suite, corpus),
    loadFailures: opened.failures.map((failure) => ({ ...failure, fix: adviceFor(failure) })),
    replaced: replacedOf(prepared, suite),
    unchecked: uncheckedOf(started, suite, corpus, surveys[0], source.unmeasured),
    yields: Object.entries(yields).flatMap(([heuristic, tally]) =>
      heuristic === 'archive' ? [] : { heuristic, ...tally },
    ),
  };
}
