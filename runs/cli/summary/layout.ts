import { clipped } from '../../visible.js';
import { grouped } from '../../words.js';
import type { Terminal } from '../terminal.js';

/** A heading and its indented body, after an empty line. Nothing if the body is empty. */
export function section(heading: string, body: readonly string[]): string[] {
  return body.length === 0 ? [] : ['', heading, ...indented(body)];
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** The lines of the first `most` items, and a count of the rest. */
export function firstOf<T>(
  items: readonly T[],
  most: number,
  { paint }: Terminal,
  linesOf: (item: T) => string[],
  elsewhere = 'in the report',
) {
  const shown = items.length === most + 1 ? items : items.slice(0, most);
  const rest = items.length - shown.length;
  return [...shown.flatMap(linesOf), ...(rest > 0 ? [paint.dim(`… and ${grouped(rest)} more ${elsewhere}`)] : [])];
}

/** Breaks prose between words. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of clipped(text, 2000).split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Code keeps its lines, up to a screenful. Of a longer piece the end is kept, where the call that matters is. */
export function codeLines(code: string): string[] {
  const lines = code.trim().split('\n');
  const shown = lines.length > 12 ? ['…', ...lines.slice(-11)] : lines;
  return shown.map((line) => (line.length > 200 ? clipped(line, 200) : line));
}
