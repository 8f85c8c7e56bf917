import { filesByNeed, grade, MEASURES, mutationScore } from '../../report/figures.js';
import type { Count, Coverage, Report, UncoveredBranch } from '../../report/report.js';
import { clipped } from '../../visible.js';
import { counted, grouped, percent } from '../../words.js';
import type { Terminal } from '../terminal.js';
import { firstOf, indented, section, wrapped } from './layout.js';

const COLOURS = { good: 'green', fair: 'yellow', poor: 'red' } as const;
const CELL = 12;
const MOST_FILES = 15;

export function coverageTable(report: Report, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  const files = filesByNeed(report);
  if (files.length === 0) return [];
  const longest = Math.max(...files.slice(0, MOST_FILES + 1).map(([file]) => file.length));
  const room = Math.max(12, Math.min(longest, width - 3 * CELL - 3));
  const row = (file: string, coverage: Coverage) => {
    const name = clipped(file, Infinity);
    const cells = MEASURES.map((measure) => painted(coverage[measure], terminal, CELL));
    return (name.length > room ? `…${name.slice(1 - room)}` : name.padEnd(room)) + cells.join('');
  };
  const headings = MEASURES.map((measure) => measure.padStart(CELL)).join('');
  return section(
    paint.bold('Coverage'.padEnd(room + 2)) + paint.dim(headings),
    firstOf(files, MOST_FILES, terminal, (entry) => [row(...entry)]).concat(
      files.length > 1 ? paint.bold(row('all files', report.coverage)) : [],
    ),
  );
}

export function mutation(report: Report, terminal: Terminal): string[] {
  const { killed, total, survivors, partial } = report.mutation;
  if (total === 0) return [];
  const { paint, width } = terminal;
  const score = painted(mutationScore(report), terminal);
  const detail = paint.dim(`(the tests notice ${grouped(killed)} of ${counted(total, 'small change')} to the code)`);
  const lines = firstOf(
    survivors,
    3,
    terminal,
    ({ file, start, original, replacement, shown = [original, replacement] }) => {
      const [place, change] = [`${file}:${start.line}  unnoticed: ${shown[0]}`, `→ ${shown[1] || '(nothing)'}`];
      const parts = place.length + change.length < width - 3 ? [`${place} ${change}`] : [place, change];
      return parts.flatMap((part, at) => (at === 0 ? clipped(part, width - 3) : indented([clipped(part, width - 5)])));
    },
  );
  const hint = partial
    ? [paint.dim('The budget ended before all were tried. A larger --budget gives the true score.')]
    : [];
  return [
    '',
    `${paint.bold('Mutation score')} ${partial ? 'at least ' : ''}${score} ${detail}`,
    ...indented([...lines, ...hint]),
  ];
}

export function uncoveredBranches({ uncovered }: Report, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  // One that is merely never reached lies behind another.
  const rank = ({ constraint }: UncoveredBranch) => Number(constraint === undefined || constraint === 'reach');
  const advisedFirst = uncovered.toSorted((a, b) => rank(a) - rank(b));
  return section(
    paint.bold(counted(uncovered.length, 'uncovered branch', 'uncovered branches')),
    firstOf(advisedFirst, 3, terminal, ({ file, start, condition, constraint, advice }) => [
      clipped(`${file}:${start.line}  ${condition ? `[${constraint}]  ${condition}` : ''}`, width - 3),
      ...indented(advice ? wrapped(advice, width - 5).map((line) => paint.dim(line)) : []),
    ]),
  );
}

function painted(count: Count, { paint }: Terminal, width = 0): string {
  return paint[count.total === 0 ? 'dim' : COLOURS[grade(count)]](percent(count).padStart(width));
}
