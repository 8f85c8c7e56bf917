import { comparisonOf, gainText, NO_TURN, NOTHING_MISSED, remarksOn, tallyOf } from '../../report/own-tests.js';
import type { Report } from '../../report/report.js';
import { clipped } from '../../visible.js';
import type { Terminal } from '../terminal.js';
import { firstOf, section } from './layout.js';

const CELL = 12;

export function ownTests(report: Report, terminal: Terminal): string[] {
  const { ownTests: own } = report;
  if (!own) return [];
  const { paint, width } = terminal;
  const row = ([name, ...cells]: readonly string[]) =>
    name!.padEnd(CELL) + cells.map((cell) => cell.padStart(CELL)).join('');
  const isCut = report.untested.some(({ reason }) => reason === NO_TURN);
  const isComplete =
    !isCut && own.additions.length === 0 && report.suite.files.every(({ tests }) => tests.length === 0);
  return section(`${paint.bold('Your own tests')} ${paint.dim(`(${tallyOf(own)})`)}`, [
    paint.dim(row(['', 'statements', 'branches', 'mutants'])),
    ...comparisonOf(report, own).map(row),
    ...firstOf(own.passedOver, 3, terminal, ({ file, reason }) => [
      clipped(`passed over ${file}: ${reason}`, 2 * width),
    ]),
    ...firstOf(own.additions, 5, terminal, (addition) => [
      clipped(`${addition.file}:${addition.line}  ${gainText(addition)}`, 2 * width),
    ]),
    ...remarksOn(report, own).map((remark) => paint.dim(remark)),
    ...(isComplete && own.passed > 0 ? [paint.green(NOTHING_MISSED)] : []),
  ]);
}
