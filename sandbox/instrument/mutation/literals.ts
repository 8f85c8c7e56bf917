import type { AnyNode } from 'acorn';
import { EQUALITIES } from '../../../engine/syntax/nodes.js';
import { isOn, type Mutation, type Mutator, reached, type Site } from './mutator.js';

const FILLER = '"mutated"';

export function replacedBy(kind: string, replacement: string): Mutation {
  return {
    faults: [{ kind, replacement }],
    write: (writer, id, inner) => `(${reached(writer, id)}?${replacement}:${inner()})`,
  };
}

export function isCallOf(node: AnyNode | undefined, name: string): boolean {
  if (node?.type !== 'CallExpression' && node?.type !== 'NewExpression') return false;
  return node.callee.type === 'Identifier' && node.callee.name === name;
}

/** Keys, directives, specifiers and the descriptions of symbols are names rather than values. */
function isName({ node, parent }: Site): boolean {
  if (!parent || ('key' in parent && parent.key === node)) return true;
  if (/^(ExpressionStatement|ImportExpression|TaggedTemplateExpression)$/.test(parent.type)) return true;
  return isCallOf(parent, 'require') || isCallOf(parent, 'Symbol');
}

export const text: Mutator = (site) => {
  const { node, parent } = site;
  if (node.type === 'TemplateLiteral' && !isName(site)) {
    return replacedBy('string', node.end - node.start === 2 ? FILLER : '""');
  }
  if (node.type !== 'Literal' || typeof node.value !== 'string' || isName(site)) return undefined;
  const replacement = node.value === '' ? FILLER : '""';
  const always = replacedBy('string', replacement);
  const isCompared =
    parent?.type === 'SwitchCase' || (parent?.type === 'BinaryExpression' && EQUALITIES.has(parent.operator));
  const strict = parent?.type !== 'BinaryExpression' || parent.operator.length === 3;
  return {
    faults: always.faults,
    write(writer, id, inner) {
      const other = isCompared ? writer.counterparts.get(node) : undefined;
      if (other === undefined) return always.write!(writer, id, inner);
      const original = `${writer.runtime}.matched(${id},${inner()},${replacement},${other},${strict})`;
      return `(${isOn(writer, id)}?${replacement}:${original})`;
    },
  };
};

export const literal: Mutator = (site) => {
  const { node } = site;
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'boolean' ? replacedBy('boolean', `${!node.value}`) : undefined;
    case 'ArrayExpression':
      return replacedBy('array', node.elements.length > 0 ? '[]' : `[${FILLER}]`);
    case 'ObjectExpression':
      return node.properties.length > 0 ? replacedBy('object', '{}') : undefined;
    case 'CallExpression':
    case 'NewExpression':
      if (!isCallOf(node, 'Array')) return undefined;
      return replacedBy('array', node.arguments.length > 0 ? 'new Array()' : 'new Array([])');
    default:
      return undefined;
  }
};
