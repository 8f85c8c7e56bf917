import type { AnyNode } from 'acorn';
import { EQUALITIES, isFunction, ORDERINGS } from '../../../engine/syntax/nodes.js';
import { checked } from '../coverage/coercions.js';
import { replacedBy } from './literals.js';
import { infect, isOn, type Mutator, textOf } from './mutator.js';

/** Off by one. A number that is compared, and a 0 or a 1, have mutants of their operators that need the same tests. */
export const number: Mutator = ({ node, parent, ancestors }) => {
  if (node.type !== 'Literal' || typeof node.value !== 'number' || !ancestors.some(isFunction)) return undefined;
  if (!parent || ('key' in parent && parent.key === node) || parent.type === 'SwitchCase') return undefined;
  const isCompared =
    parent.type === 'BinaryExpression' && (EQUALITIES.has(parent.operator) || ORDERINGS.has(parent.operator));
  const other = node.value + 1;
  return isCompared || node.value === 0 || node.value === 1 || other === node.value
    ? undefined
    : replacedBy('number', `${other}`);
};

/** What `Math.floor(x)`, `Math.abs(x)`, `x | 0` and the like work on. */
function roundedBy(node: AnyNode, code: string): AnyNode | undefined {
  if (node.type === 'BinaryExpression')
    return /^(\||>>>?)$/.test(node.operator) && textOf(code, node.right) === '0' ? node.left : undefined;
  if (node.type !== 'CallExpression' || node.optional || node.arguments.length !== 1) return undefined;
  const isRounding = /^Math\.(floor|ceil|round|trunc|abs)$/.test(textOf(code, node.callee));
  return isRounding && node.arguments[0]!.type !== 'SpreadElement' ? node.arguments[0] : undefined;
}

/** Only a fraction or a negative number shows it, which no branch need ask for. */
export const rounding: Mutator = ({ node, code }) => {
  const operand = roundedBy(node, code);
  if (!operand) return undefined;
  return {
    faults: [{ kind: 'rounding', replacement: `(${textOf(code, operand)})` }],
    write(writer, id) {
      const text = checked(writer, operand);
      const [value, result] = [writer.temporary(), writer.temporary()];
      const original = writer.splice(node.start, node.end, [operand], () => value);
      return `(${value}=${text},${isOn(writer, id)}?${value}:(${result}=${original},${result}===${value}||${infect(writer, id)},${result}))`;
    },
  };
};
