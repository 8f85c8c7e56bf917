import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping';
import type { Program } from 'acorn';
import { simple } from 'acorn-walk';
import type { Position, SourceFile } from '../../engine/model/source.js';

type Locate = SourceFile['locate'];

const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/g;
const LITERAL = /^(undefined\b|void 0|\.?\d[\w.]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*')/;

/** The index of the last item whose key is at most `limit`, or -1. The keys ascend. */
function lastUpTo<T>(items: readonly T[], key: (item: T) => number, limit: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (key(items[middle]!) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function locateIn(code: string): (offset: number) => Position {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...Array.from(code.matchAll(LINE_BREAK), (match) => match.index + match[0].length)];
    const index = lastUpTo(starts, (start) => start, offset);
    return { line: index + 1, column: offset - starts[index]! };
  };
}

/** From compiled `code` back to the `text` that it came from. */
export function locateThrough(map: string, code: string, text: string, program: Program): Locate {
  const inCode = locateIn(code);
  const mappings = decodedMappings(new TraceMap(map));
  const lines = text.split(LINE_BREAK);
  const added = code.includes('__metadata(') ? metadataRanges(program) : [];
  return (offset) => {
    if (offset < (added[lastUpTo(added, ([start]) => start, offset)]?.[1] ?? 0)) return undefined;
    const { line, column } = inCode(offset);
    const segments = mappings[line - 1] ?? [];
    const segment = segments[lastUpTo(segments, ([start]) => start, column)];
    if (!segment || segment.length === 1) return undefined;
    // Only the starts of tokens are mapped, and esbuild maps the first of a line from before its indentation.
    const passed = code.slice(offset - (column - segment[0]), offset).trimStart();
    const original = lines[segment[2]]?.slice(segment[3]) ?? '';
    // An end lies as far behind its token in both texts, but a literal may have been spelled anew.
    const [before, after] = [original, passed].map((text) => LITERAL.exec(text)?.[0].length);
    const length = passed.length + (before && after ? before - after : 0);
    return { line: segment[2] + 1, column: segment[3] + Math.min(length, original.length) };
  };
}

/** TypeScript maps the conditionals in its decorator metadata to the user's code, though nobody wrote them. */
function metadataRanges(program: Program): (readonly [number, number])[] {
  const ranges: (readonly [number, number])[] = [];
  simple(program, {
    CallExpression({ callee, start, end }) {
      if (callee.type === 'Identifier' && callee.name === '__metadata') ranges.push([start, end]);
    },
  });
  return ranges;
}
