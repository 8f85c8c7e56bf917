import type { Mutant } from '../../engine/model/layout.js';
import type { SourceFile } from '../../engine/model/source.js';
import { clipped } from '../visible.js';
import type { Survivor } from './report.js';

const LONGEST_ORIGINAL = 60;

/** The mutants as the report lists them, each with the code that it replaces. */
export function survivorsOf(
  mutants: readonly Mutant[],
  files: readonly Pick<SourceFile, 'path' | 'text'>[],
): Survivor[] {
  const linesOf = new Map(files.map(({ path, text }) => [path, text.split(/\r\n|[\n\r\u2028\u2029]/)]));
  return mutants.map(({ file, start, end, kind, replacement }) => {
    const line = linesOf.get(file)?.[start.line - 1] ?? '';
    const code = end.line === start.line ? line.slice(start.column, end.column) : `${line.slice(start.column)} …`;
    return {
      file,
      start,
      end,
      kind,
      original: clipped(code.slice(0, 2 * LONGEST_ORIGINAL), LONGEST_ORIGINAL),
      replacement,
    };
  });
}
