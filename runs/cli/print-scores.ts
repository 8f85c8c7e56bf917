import path from 'node:path';
import type { CompeteResult } from '../commands/compete/compete.js';
import type { Unit } from '../commands/compete/units.js';
import type { ScoreResult } from '../commands/score.js';
import type { Count } from '../report/report.js';
import type { Measures, Standing } from '../report/scoreboard.js';
import {
  ailmentsOf,
  figuresOf,
  figureText,
  HEADINGS,
  legendOf,
  rangeText,
  troublesOf,
} from '../report/scoreboard-figures.js';
import { clipped, visible } from '../visible.js';
import { counted, duration, grouped, percent } from '../words.js';
import { gapLines } from './print-gaps.js';
import { indented, section } from './summary/layout.js';
import type { Terminal } from './terminal.js';

const LONGEST_NAME = 48;
const MOST_AILMENTS = 20;

export function scoreboardText({ report, out, reportDir }: CompeteResult, terminal: Terminal, cwd: string): string {
  const { scoreboard } = report;
  const { entrants, rows, totals } = scoreboard;
  const figures = figuresOf(scoreboard);
  const compared = entrants.length > 1;
  const cells = (name: string, entrant: string, standing: Standing) => [
    name,
    ...(compared ? [entrant] : []),
    ...figures.map((figure) => {
      const range = rangeText(figure, standing[figure]);
      return figureText(figure, standing[figure].median) + (range && ` (${range})`);
    }),
  ];
  const table = [
    ['Class', ...(compared ? ['Entrant'] : []), ...figures.map((figure) => HEADINGS[figure])],
    ...rows.map(({ name, entrant, standing }, i) => cells(name === rows[i - 1]?.name ? '' : name, entrant, standing)),
    ...totals.map(({ entrant, standing }, i) => cells(i === 0 ? 'Mean and total' : '', entrant, standing)),
  ];
  const troubles = rows.flatMap((row) =>
    troublesOf(row).map((text) => `${row.name}${compared ? ` (${row.entrant})` : ''}: ${text}`),
  );
  const classes = counted(new Set(rows.map(({ name }) => name)).size, 'class', 'classes');
  const shown = (place: string) => visible(path.relative(cwd, place) || '.');
  return textOf([
    `${terminal.paint.bold(visible(report.package))}: ${classes}, ${entrants.map(({ label }) => label).join(' against ')}, in ${duration(report.seconds)}`,
    '',
    ...tableLines(table, compared ? 2 : 1, totals.length, terminal),
    ...section('Problems', troubles.map(visible)),
    '',
    ...legendOf(scoreboard).map(visible),
    `Suites: ${shown(out)}`,
    `Report: ${shown(path.join(reportDir, 'index.html'))}`,
  ]);
}

export function scoreText(result: ScoreResult, terminal: Terminal): string {
  const { suite, parts, unscored } = result;
  const share = (count: Count) => `${percent(count)} (${grouped(count.covered)}/${grouped(count.total)})`;
  const kills = ({ mutants }: Measures) =>
    mutants ? (mutants.run < mutants.reached ? '~' : '') + share(mutants) : 'left out';
  const points = ({ score2015, score2016 }: Pick<ScoreResult, 'score2015' | 'score2016'>) => [
    figureText('score2015', score2015),
    figureText('score2016', score2016),
  ];
  const table = [
    ['', 'Statements', 'Lines', 'Branches', 'Mutants', '2015', '2016'],
    ...parts.map(({ name, measures, ...scores }) => [
      name,
      ...[measures.statements, measures.lines, measures.branches].map(share),
      kills(measures),
      ...points(scores),
    ]),
    ...(parts.length > 1 ? [['Total', '', '', '', '', ...points(result)]] : []),
  ];
  const ailments = ailmentsOf(suite).map(visible);
  const unlisted = ailments.length - MOST_AILMENTS;
  const remarks = [
    ...parts.flatMap(({ name, measures: { mutants } }) =>
      mutants && mutants.run < mutants.reached
        ? `~ ${name}: estimated from ${grouped(mutants.run)} of the ${grouped(mutants.reached)} mutants that the suite reaches.`
        : [],
    ),
    ...(suite.revealsFault === undefined ? [] : [`The real fault is ${suite.revealsFault ? '' : 'not '}revealed.`]),
    ...(unscored.length > 0 ? [`Not scored, for having no code of their own: ${unscored.join(', ')}.`] : []),
  ];
  return textOf([
    `${terminal.paint.bold(visible(result.package))}: ${counted(suite.tests, 'test')} in ${counted(suite.files, 'file')}, ${grouped(suite.flaky.length)} flaky, ${counted(suite.broken.length, 'broken file')}`,
    '',
    ...tableLines(table, 1, parts.length > 1 ? 1 : 0, terminal),
    ...gapLines(result, terminal),
    ...section('Problems', [
      ...ailments.slice(0, MOST_AILMENTS),
      ...(unlisted > 0 ? [`… and ${grouped(unlisted)} more with --json`] : []),
    ]),
    ...(remarks.length > 0 ? ['', ...remarks.map(visible)] : []),
  ]);
}

export function unitsText(units: readonly Pick<Unit, 'name' | 'kind' | 'file'>[], terminal: Terminal): string {
  const rows = units.map(({ name, kind, file }) => [name, kind, kind === 'module' ? '' : file]);
  return textOf(tableLines([['Name', 'Kind', 'File'], ...rows], 3, 0, terminal, Number.POSITIVE_INFINITY));
}

/** The first `words` columns hold text, and the rest figures. The last `totals` rows stand out. */
function tableLines(
  rows: readonly string[][],
  words: number,
  totals: number,
  { paint }: Terminal,
  longest = LONGEST_NAME,
): string[] {
  const cells = rows.map((row) => row.map((cell) => clipped(visible(cell), longest)));
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  const lines = cells.map((row) =>
    row
      .map((cell, column) => (column < words ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!)))
      .join('  ')
      .trimEnd(),
  );
  return indented(
    lines.map((line, i) => (i === 0 ? paint.dim(line) : i >= lines.length - totals ? paint.bold(line) : line)),
  );
}

function textOf(lines: readonly string[]): string {
  return `${lines.join('\n')}\n`;
}
