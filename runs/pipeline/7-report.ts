import type { Difference } from '../../engine/minimise/recheck.js';
import type { Mutant } from '../../engine/model/layout.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { Survey } from '../../engine/worker/tasks.js';
import { changeOf } from '../changes/describe.js';
import type { Settings } from '../config/settings.js';
import type { Settled } from '../findings/settle.js';
import { adviceFor } from '../project/load-advice.js';
import { REPORT_FORMAT, type Report } from '../report/report.js';
import { survivorsOf } from '../report/survivors.js';
import { writeReport } from '../report/write-report.js';
import type { Corpus } from '../search/corpus.js';
import type { Schedule } from '../search/schedule.js';
import type { Started } from '../search/started.js';
import { coverageOf } from './report/coverage.js';
import { untestedOf } from './report/untested.js';
import type { Suite } from './suite.js';

export interface RunRecord {
  readonly started: Started;
  readonly settings: Settings & { readonly reportDir: string };
  readonly schedule: Schedule;
  readonly corpus: Corpus;
  readonly suite: Suite;
  readonly findings: Settled;
  readonly differences: ReadonlyMap<TestCase, Difference>;
  readonly mutants: readonly Mutant[];
  readonly ended: Report['ended'];
  /** Of the search, and of the mutant search. */
  readonly surveys: readonly (Survey | undefined)[];
}

/** Writes the report of a run. `more` holds what only its command knows. */
export async function reportOn(run: RunRecord, more: Partial<Report> = {}): Promise<Report> {
  const { project, subject } = run.started.prepared;
  const fault = run.surveys.find((survey) => survey?.fault)?.fault;
  if (fault) run.schedule.note(`fossick failed on some sequences, and left them out. Please report this: ${fault}`);
  const report = { ...reportOf(run), ...more };
  const sources = new Map(subject.files.map(({ path, text }) => [path, text]));
  await writeReport(report, { folder: run.settings.reportDir, root: project.root, sources });
  return report;
}

function reportOf(run: RunRecord): Report {
  const { started, settings, schedule, corpus, suite, findings, differences, mutants, ended, surveys } = run;
  const { prepared, opened } = started;
  const { project } = prepared;
  const survivors = survivorsOf(
    mutants.filter((_, id) => !suite.killed.has(id)),
    prepared.subject.files,
  );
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
    ...coverageOf(prepared, suite, opened.coveredByLoading),
    timeline: schedule.timeline,
    mutation: {
      killed: mutants.length - survivors.length,
      total: mutants.length,
      survivors,
      ...(corpus.hasUntriedMutants && { partial: true }),
    },
    suite: {
      framework: project.tests.framework,
      command: project.tests.command,
      files: suite.written.files.map(({ path, tests }) => ({
        path,
        tests: tests.map(({ title, line }) => ({ title, line })),
      })),
      added: suite.written.added,
    },
    changes: [...differences].map(([test, difference]) => changeOf(test, difference)),
    findings: findings.reported,
    doubtful: findings.doubtful,
    untested: untestedOf(started, surveys[0], suite, corpus),
    loadFailures: opened.failures.map((failure) => ({ ...failure, fix: adviceFor(failure) })),
    yields: Object.entries(yields).flatMap(([heuristic, tally]) =>
      heuristic === 'archive' ? [] : { heuristic, ...tally },
    ),
  };
}
