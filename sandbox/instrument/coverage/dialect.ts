import type { AnyNode } from 'acorn';
import { ORDERINGS } from '../../../engine/syntax/nodes.js';
import { comparison } from '../rewrite/conditions.js';
import { makesError, rewriteNode } from '../rewrite/rewrite.js';
import type { Dialect, Writer } from '../rewrite/writer.js';
import { checked, isArithmetic } from './coercions.js';
import { watchedParameters, watchedPattern } from './destructuring.js';
import { watchedCall, watchedRead } from './hints.js';

/** The build that guides the search: distances, hints and coercions. */
export const coverageDialect: Dialect = {
  rewrite: (writer, node) => withFeedback(writer, node) ?? rewriteNode(writer, node),
  parameters: watchedParameters,
};

function withFeedback(writer: Writer, node: AnyNode): string | undefined {
  switch (node.type) {
    case 'MemberExpression':
      return watchedRead(writer, node);
    case 'CallExpression':
      return makesError(node) ? undefined : watchedCall(writer, node);
    case 'VariableDeclarator':
      return node.id.type === 'ObjectPattern' && node.init
        ? watchedPattern(writer, node, node.id, node.init)
        : undefined;
    case 'AssignmentExpression':
      if (node.left.type === 'ObjectPattern') return watchedPattern(writer, node, node.left, node.right);
      if (!isArithmetic(writer, node)) return undefined;
      return writer.copy(node, (side) => (side === node.right ? checked(writer, side) : writer.write(side)));
    case 'BinaryExpression':
      if (ORDERINGS.has(node.operator)) return comparison(writer, node, (side) => checked(writer, side));
      return isArithmetic(writer, node) ? writer.copy(node, (side) => checked(writer, side)) : undefined;
    default:
      return undefined;
  }
}
