import { FOREIGN } from '../../../engine/search/obstacles.js';
import { loadFailureLine, loadFailuresByCause, untestedByReason } from '../../report/figures.js';
import type { Report } from '../../report/report.js';
import { clipped } from '../../visible.js';
import { counted, grouped } from '../../words.js';
import type { Terminal } from '../terminal.js';
import { firstOf, indented, section, wrapped } from './layout.js';

const MOST_NAMES = 24;

/** Other packages' functions that the project passes on are no gap in its tests, so only the report lists them. */
export function untested(whole: Report, terminal: Terminal): string[] {
  const report = { ...whole, untested: whole.untested.filter(({ reason }) => reason !== FOREIGN) };
  const { paint, width } = terminal;
  return section(
    paint.bold(`${counted(report.untested.length, 'operation')} left untested`),
    firstOf(untestedByReason(report), 8, terminal, ({ reason, operations }) => {
      const rest = operations.length - MOST_NAMES;
      const names = operations.slice(0, MOST_NAMES).map((name) => clipped(name, 60));
      return [
        ...wrapped(names.join(', ') + (rest > 0 ? ` and ${grouped(rest)} more` : ''), width - 3),
        ...indented(wrapped(reason, width - 5).map((line) => paint.dim(line))),
      ];
    }),
  );
}

export function loadFailures(report: Report, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  return section(
    paint.bold.yellow(`${counted(report.loadFailures.length, 'module')} did not load`),
    firstOf(loadFailuresByCause(report), 8, terminal, ({ cause, fix, modules }) => [
      cause,
      ...indented(firstOf(modules, 3, terminal, (failure) => [clipped(loadFailureLine(failure), 320)])),
      ...indented(fix ? wrapped(fix, width - 5).map((line) => paint.cyan(line)) : []),
    ]),
  );
}
