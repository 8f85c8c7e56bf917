import type { AnyNode } from 'acorn';
import type { SourceFile } from '../../../engine/model/source.js';
import { skipTrivia } from '../../../engine/syntax/source.js';

export type Hint = 'if' | 'else' | 'next';

export function ignoresFile(file: SourceFile): boolean {
  return file.comments.some((comment) => /^\s*istanbul\s+ignore\s+file\b/.test(comment.value));
}

/**
 * Reads the `istanbul ignore` comments. Each belongs to the outermost node that follows it, so the
 * function returned must be asked about a node before it is asked about the node's children.
 */
export function readHints(file: SourceFile): (node: AnyNode) => Hint | undefined {
  const hints = new Map<number, { hint: Hint; owner?: AnyNode }>();
  for (const comment of file.comments) {
    const hint = /^\s*istanbul\s+ignore\s+(if|else|next)\b/.exec(comment.value)?.[1] as Hint | undefined;
    if (!hint) continue;
    const entry = { hint };
    for (let at = skipTrivia(file.code, comment.end); ; at = skipTrivia(file.code, at + 1)) {
      hints.set(at, entry);
      if (file.code[at] !== '(') break;
    }
  }
  return (node) => {
    const entry = hints.get(node.start);
    if (!entry || node.type === 'Program') return undefined;
    entry.owner ??= node;
    return entry.owner === node ? entry.hint : undefined;
  };
}
