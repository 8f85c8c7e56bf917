import { clipped, visible } from '../../visible.js';
import { firstOf } from '../summary/layout.js';
import type { Terminal } from '../terminal.js';

/** The subject's text on one line of at most `width`, safe for a terminal. */
export function line(text: string, width: number): string {
  return clipped(visible(text), Math.max(20, width));
}

/** Columns under a dim heading: names on the left, figures on the right. */
export function figures(rows: readonly (readonly string[])[], { paint }: Terminal): string[] {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const [heading, ...body] = rows.map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]! + 3))).join(''),
  );
  return [paint.dim(heading), ...body];
}

export function some<T>(items: readonly T[], most: number, terminal: Terminal, linesOf: (item: T) => string[]) {
  return firstOf(items, most, terminal, linesOf, 'with --json');
}
