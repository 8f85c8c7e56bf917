import { keyOf } from '../engine/syntax/nodes.js';
import type { IndexedFile } from './syntax/bindings.js';

const MOST_EVENTS = 40;

/** The names that the subject passes to an `emit`. */
export function eventsOf(files: readonly IndexedFile[]): string[] {
  const names = new Set<string>();
  for (const node of files.flatMap(({ routines }) => routines.flatMap(({ nodes }) => nodes))) {
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression' || keyOf(node.callee) !== 'emit')
      continue;
    const [name] = node.arguments;
    if (name?.type === 'Literal' && typeof name.value === 'string') names.add(name.value);
  }
  return [...names].slice(0, MOST_EVENTS);
}
