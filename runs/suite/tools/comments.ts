import { readText } from '../../../sandbox/paths.js';
import type { Copy } from '../../runners/copy.js';

/** Changes the lines of a file in the copy, and keeps its kind of line break. */
export function editLines(copy: Copy, file: string, edit: (lines: string[]) => string[]): void {
  const text = readText(copy.of(file));
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  copy.write(file, edit(text.split(newline)).join(newline));
}

/** A comment on a line of its own, and then `line`. */
export const commented = (line: string, comment: string): string[] => [/^\s*/.exec(line)![0] + comment, line];

/** The lines with more right below the first, which says what wrote the file. */
export const belowHeader = (lines: readonly string[], ...more: string[]): string[] => lines.toSpliced(1, 0, ...more);
