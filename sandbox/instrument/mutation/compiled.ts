import type { AnyNode } from 'acorn';
import type { Place, SourceFile } from '../../../engine/model/source.js';
import { placeOf } from '../../../engine/syntax/source.js';

const TOKEN = /[\p{ID_Start}$_][\p{ID_Continue}$]*|\|\||&&/gu;
/** Enough to tell the compiler's code from the user's, and few enough to end before any that is nested in it. */
const TOKENS_COMPARED = 3;
const ENUM = /^(export\s+)?(declare\s+)?(const\s+)?enum\s/;
/** A namespace, which is compiled to a function, or braces that only the compiler has filled. */
const NO_BODY = /^((export\s+)?(namespace|module)\s+\w|\{\s*\}$)/;

/** Tells the code that the user wrote from what a compiler has made of it. */
export interface Authorship {
  /** Whether a statement is what an enum is compiled to. */
  isEnum(node: AnyNode): boolean;
  /** Whether the text at `place` says what the node does. A parameter property or JSX does not. */
  isWritten(node: AnyNode, place: Place): boolean;
}

export function authorshipOf(file: SourceFile): Authorship {
  if (file.code === file.text) return { isEnum: () => false, isWritten: () => true };
  const lines = file.text.split(/\r\n?|[\n\u2028\u2029]/);
  // The compiler numbers a name that shadows another.
  const tokensOf = (code: string) => (code.match(TOKEN) ?? []).map((token) => token.replace(/\d+$/, ''));
  return {
    isEnum(node) {
      const start = /Statement$|Declaration$/.test(node.type) ? placeOf(file, node)?.start : undefined;
      return start !== undefined && ENUM.test(lines[start.line - 1]!.slice(start.column));
    },
    isWritten(node, { start, end }) {
      const text = [...lines.slice(start.line - 1, end.line - 1), lines[end.line - 1]!.slice(0, end.column)].join('\n');
      const written = new Set(tokensOf(text.slice(start.column)));
      const compiled = tokensOf(file.code.slice(node.start, node.end).replace(/\/\*.*?\*\/|void 0/g, ''));
      // A block or a literal is the user's, however its content has been compiled or spelled.
      if (/^Block|Function/.test(node.type) && NO_BODY.test(text.slice(start.column))) return false;
      if (/^(Block|Literal|Template)|Function/.test(node.type)) return true;
      return compiled.slice(0, TOKENS_COMPARED).every((token) => written.has(token));
    },
  };
}
