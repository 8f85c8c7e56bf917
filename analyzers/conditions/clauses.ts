import type { AnyNode } from 'acorn';
import type { Target } from '../../engine/model/layout.js';
import type { SourceFile } from '../../engine/model/source.js';
import { isFunction } from '../../engine/syntax/nodes.js';
import { childrenOf, placeOf } from '../../engine/syntax/source.js';
import { type Clause, clauseOf } from './words.js';

/** Puts the outcome of a condition, given as its target, into words. */
export function createClauseReader(
  files: readonly SourceFile[],
  targets: readonly Target[],
): (id: number) => Clause | undefined {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const looped = new Map<AnyNode, Set<string>>();
  const loopedIn = (routine: AnyNode) =>
    (looped.has(routine) ? looped : looped.set(routine, assignedIn(routine))).get(routine)!;
  const read = (id: number): Clause | undefined => {
    const { file: path, offset, end, opposite } = targets[id]!;
    const file = byPath.get(path)!;
    let found: Clause | undefined;
    let holder: AnyNode = file.program;
    let routine: AnyNode | undefined;
    for (;;) {
      const node: AnyNode | undefined = childrenOf(holder).find((child) => child.start <= offset && offset < child.end);
      // A parameter that a loop assigns to is no longer what the caller gave.
      if (!node) return found?.names.some((name) => routine && loopedIn(routine).has(name)) ? undefined : found;
      if (isFunction(node)) routine = node;
      const ends = node.start === offset ? placeOf(file, node)?.end : undefined;
      if (ends?.line === end.line && ends.column === end.column) found ??= clauseOf(node, holder, id < opposite!);
      holder = node;
    }
  };
  const clauses = new Map<number, Clause | undefined>();
  return (id) => (clauses.has(id) ? clauses : clauses.set(id, read(id))).get(id);
}

/** The names that are given a value inside a loop of `node`. Outside one, that is usually a default or a conversion. */
function assignedIn(node: AnyNode, names = new Set<string>(), isInLoop = false): Set<string> {
  if (isInLoop && node.type === 'AssignmentExpression' && node.left.type === 'Identifier') names.add(node.left.name);
  const loops = isInLoop || /^(For|While|DoWhile)/.test(node.type);
  for (const child of childrenOf(node)) assignedIn(child, names, loops);
  return names;
}
