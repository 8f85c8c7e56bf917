import type { Gaps } from '../score/gaps.js';
import { clipped, visible } from '../visible.js';
import { counted } from '../words.js';
import { firstOf, section } from './summary/layout.js';
import type { Terminal } from './terminal.js';

const MOST_FILES = 20;
const MOST_SURVIVORS = 30;

/** The lines that a suite does not run, and the mutants that survive it. Those on lines that it runs come first. */
export function gapLines({ uncovered, survivors }: Gaps, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  const isRun = ({ file, start }: Gaps['survivors'][number]) => !uncovered[file]?.includes(start.line);
  const ranked = survivors.toSorted((a, b) => Number(isRun(b)) - Number(isRun(a)));
  return [
    ...section(
      paint.bold('Lines with code that no test runs'),
      firstOf(
        Object.entries(uncovered),
        MOST_FILES,
        terminal,
        ([file, lines]) => [clipped(visible(`${file}:${rangesOf(lines)}`), 3 * width)],
        'with --json',
      ),
    ),
    ...section(
      paint.bold(counted(survivors.length, 'surviving mutant')),
      firstOf(
        ranked,
        MOST_SURVIVORS,
        terminal,
        ({ file, start, original, replacement }) => [
          clipped(visible(`${file}:${start.line}  ${original} → ${replacement || '(nothing)'}`), width - 3),
        ],
        'with --json',
      ),
    ),
  ];
}

/** `3, 7-9` */
function rangesOf(lines: readonly number[]): string {
  const starts = lines.filter((line, i) => lines[i - 1] !== line - 1);
  const ends = lines.filter((line, i) => lines[i + 1] !== line + 1);
  return starts.map((start, i) => (start === ends[i] ? start : `${start}-${ends[i]}`)).join(', ');
}
