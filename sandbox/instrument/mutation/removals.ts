import type { AnyNode } from 'acorn';
import { isFunction } from '../../../engine/syntax/nodes.js';
import { rewriteSwitch } from '../rewrite/statements.js';
import { type Mutator, reached, textOf } from './mutator.js';

export const functionBody: Mutator = ({ node, code }) => {
  if (!isFunction(node)) return undefined;
  const { body } = node;
  if (body.type === 'BlockStatement' ? body.body.length === 0 : textOf(code, body) === 'undefined') return undefined;
  const replacement = body.type === 'BlockStatement' ? '{}' : 'undefined';
  return { faults: [{ kind: 'block', node: body, replacement }], returnsAtOnce: true };
};

export const block: Mutator = ({ node, parent }) => {
  if (node.type !== 'BlockStatement' || node.body.length === 0 || (parent && isFunction(parent))) return undefined;
  return {
    faults: [{ kind: 'block', replacement: '{}' }],
    write: (writer, id, inner) => `{if(!${reached(writer, id)})${inner()}}`,
  };
};

/** Other clauses may use what such a statement declares, so it cannot go into a block of its own. */
function isLexical(node: AnyNode): boolean {
  return node.type === 'VariableDeclaration' ? node.kind !== 'var' : node.type.endsWith('Declaration');
}

export const clauses: Mutator = ({ node, code }) => {
  if (node.type !== 'SwitchStatement') return undefined;
  const filled = node.cases.filter(({ consequent }) => consequent.length > 0);
  return {
    faults: filled.map((clause) => ({
      kind: 'case',
      node: clause,
      replacement: clause.test ? `case ${textOf(code, clause.test)}:` : 'default:',
    })),
    write(writer, first) {
      const ids = new Map<unknown, number>(filled.map((clause, index) => [clause, first + index]));
      return rewriteSwitch(writer, node, (statement) => {
        const test = reached(writer, ids.get(writer.path.at(-1))!);
        return isLexical(statement) ? `${test};${writer.write(statement)}` : `if(!${test}){${writer.write(statement)}}`;
      });
    },
  };
};

/** Leaves out what only wires a module together, and a statement whose block's mutant is the same. */
export const statement: Mutator = ({ node, parent, ancestors }) => {
  if (node.type !== 'ExpressionStatement' || !ancestors.some(isFunction)) return undefined;
  if (parent?.type === 'BlockStatement' && parent.body.length === 1) return undefined;
  let effect: AnyNode = node.expression;
  if (effect.type === 'AwaitExpression') effect = effect.argument;
  if (effect.type === 'ChainExpression') effect = effect.expression;
  const isCall = effect.type === 'CallExpression' && effect.callee.type !== 'Super';
  const isAssignment = effect.type === 'AssignmentExpression' && !isFunction(effect.right);
  if (!isCall && !isAssignment) return undefined;
  return {
    faults: [{ kind: isCall ? 'removed call' : 'removed assignment', replacement: ';' }],
    write: (writer, id, inner) => `if(!${reached(writer, id)}){${inner()}}`,
  };
};
