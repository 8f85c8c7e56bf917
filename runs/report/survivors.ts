import type { Mutant } from '../../engine/model/layout.js';
import type { SourceFile } from '../../engine/model/source.js';
import { clipped } from '../visible.js';
import type { Survivor } from './report.js';

const LONGEST = 60;
const CONTEXT = 20;

/** The mutants as the report lists them, each with the code that it replaces. */
export function survivorsOf(
  mutants: readonly Mutant[],
  files: readonly Pick<SourceFile, 'path' | 'text'>[],
): Survivor[] {
  const linesOf = new Map(files.map(({ path, text }) => [path, text.split(/\r\n|[\n\r\u2028\u2029]/)]));
  return mutants.map(({ file, start, end, kind, replacement }) => {
    const lines = linesOf.get(file)?.slice(start.line - 1, end.line) ?? [];
    const code = [...lines.slice(0, -1), lines.at(-1)?.slice(0, end.column)].join('\n').slice(start.column);
    return { file, start, end, kind, original: clipped(code, LONGEST), replacement, shown: shownOf(code, replacement) };
  });
}

/** Where the two are long and start alike, cutting their ends would leave two equal halves. */
function shownOf(original: string, replacement: string): [string, string] {
  const [from, to] = [clipped(original, Number.POSITIVE_INFINITY), clipped(replacement, Number.POSITIVE_INFINITY)];
  // A replacement is cut from compiled code, whose quotes may be other than the user's.
  const isAlike = (a = '', b = '') => a !== '' && a.replace("'", '"') === b.replace("'", '"');
  let same = 0;
  while (isAlike(from[same], to[same])) same++;
  const start = same > LONGEST - CONTEXT ? same - CONTEXT : 0;
  const cut = (code: string) => clipped(`${start > 0 ? '…' : ''}${code.slice(start)}`, LONGEST);
  return [cut(from), cut(to)];
}
