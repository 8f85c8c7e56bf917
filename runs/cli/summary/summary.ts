import path from 'node:path';
import { ENDINGS, testCount } from '../../report/figures.js';
import type { Report } from '../../report/report.js';
import type { PackageResult } from '../../report/result.js';
import { clipped, visible } from '../../visible.js';
import { counted, duration, grouped } from '../../words.js';
import type { Terminal } from '../terminal.js';
import { coverageTable, mutation, uncoveredBranches } from './coverage.js';
import { changes, findings } from './findings.js';
import { loadFailures, untested } from './gaps.js';
import { ownTests } from './own-tests.js';
import { replaced } from './replaced.js';
import { runnerProblems } from './runner.js';
import { unchecked } from './unchecked.js';

/** What matters most comes last, since that is what stays on the screen. */
export function summary(result: PackageResult, terminal: Terminal, cwd: string): string {
  const report = allVisible(result.report);
  const shown = (...parts: string[]) => visible(nearPath(path.resolve(...parts), cwd));
  const lines = [
    ...coverageTable(report, terminal),
    ...mutation(report, terminal),
    ...uncoveredBranches(report, terminal),
    ...untested(report, terminal),
    ...loadFailures(report, terminal),
    ...replaced(report, terminal),
    ...unchecked(report, terminal),
    ...ownTests(report, terminal),
    ...changes(report, terminal),
    ...findings(report, terminal, (file) => shown(result.reportDir, file)),
    ...runnerProblems(report, terminal),
    '',
    ...outcome({ ...result, report }, terminal, shown),
  ];
  return `${lines.join('\n')}\n`;
}

function outcome(result: PackageResult, { paint }: Terminal, shown: (...parts: string[]) => string): string[] {
  const { report, root, reportDir } = result;
  const { suite, sandbox, sequences } = report;
  const tests = testCount(report);
  const row = (label: string, text: string) => `  ${paint.dim(label.padEnd(9))}${clipped(text, Infinity)}`;

  const added = suite.added === tests ? '' : ` (${suite.added === 0 ? 'none' : grouped(suite.added)} new)`;
  const headline = `${clipped(report.package, 80)}: ${counted(tests, 'test')}${added} in ${duration(report.seconds)}`;
  const files = suite.files.map((file) => path.resolve(root, file.path));
  const written = files.length === 1 ? shown(files[0]!) : `${counted(files.length, 'file')} in ${shown(above(files))}`;
  const search = `seed ${report.seed}, strategy ${report.strategy}, ${counted(sequences.executed, 'sequence')}`;
  const endedEarly = report.ended !== 'budget' && report.ended !== 'sequences';
  return [
    paint.bold.green(headline),
    ...(files.length > 0
      ? [
          row('tests', written + (suite.confirmed ? `, confirmed by ${suite.framework}` : '')),
          row('run', suite.command),
        ]
      : []),
    row('report', shown(reportDir, 'index.html')),
    row('search', search),
    row('sandbox', `a separate process, ${sandbox.realm === 'vm2' ? 'with' : 'without'} vm2 (${sandbox.reason})`),
    ...(endedEarly ? [`  ${ENDINGS[report.ended]}`] : []),
  ];
}

/** Any string of a report may come from the subject, so all are made safe before any is laid out. */
export function allVisible(report: Report): Report {
  const files = Object.entries(report.coverage.files).map(([file, coverage]) => [visible(file), coverage]);
  const shown = { ...report, lines: {}, coverage: { ...report.coverage, files: Object.fromEntries(files) } };
  return JSON.parse(JSON.stringify(shown, (_, value) => (typeof value === 'string' ? visible(value) : value)));
}

/** Relative if it lies under `cwd`. */
export function nearPath(place: string, cwd: string): string {
  const relative = path.relative(cwd, place);
  return relative.split(path.sep)[0] === '..' ? place : relative || '.';
}

/** The deepest folder that holds all of `files`. */
function above(files: readonly string[]): string {
  let folder = path.dirname(files[0] ?? '.');
  const outside = (file: string) => !file.startsWith(path.join(folder, path.sep));
  while (files.some(outside) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  return folder;
}
