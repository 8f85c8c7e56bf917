import type { AnyNode } from 'acorn';
import type { Target } from '../../engine/model/layout.js';
import type { SourceFile } from '../../engine/model/source.js';
import { childrenOf, placeOf } from '../../engine/syntax/source.js';
import { type Clause, clauseOf } from './words.js';

/** Puts the outcome of a condition, given as its target, into words. */
export function createClauseReader(
  files: readonly SourceFile[],
  targets: readonly Target[],
): (id: number) => Clause | undefined {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const read = (id: number): Clause | undefined => {
    const { file: path, offset, end, opposite } = targets[id]!;
    const file = byPath.get(path)!;
    let found: Clause | undefined;
    let holder: AnyNode = file.program;
    for (;;) {
      const node: AnyNode | undefined = childrenOf(holder).find((child) => child.start <= offset && offset < child.end);
      if (!node) return found;
      const ends = node.start === offset ? placeOf(file, node)?.end : undefined;
      if (ends?.line === end.line && ends.column === end.column) found ??= clauseOf(node, holder, id < opposite!);
      holder = node;
    }
  };
  const clauses = new Map<number, Clause | undefined>();
  return (id) => (clauses.has(id) ? clauses : clauses.set(id, read(id))).get(id);
}
