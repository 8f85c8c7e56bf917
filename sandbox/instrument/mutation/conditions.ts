import type { AnyNode } from 'acorn';
import { EQUALITIES, isFunction, ORDERINGS } from '../../../engine/syntax/nodes.js';
import { childrenOf, findToken } from '../../../engine/syntax/source.js';
import { checked } from '../coverage/coercions.js';
import { comparison } from '../rewrite/conditions.js';
import { rewriteLoop } from '../rewrite/statements.js';
import { edited, infect, isOn, type Mutator, reached, type Site, textOf } from './mutator.js';

/** For an ordering: the same with its boundary moved, then its opposite. */
const RELATIONS: Readonly<Record<string, readonly string[]>> = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
};

export const relation: Mutator = ({ node, code }) => {
  if (node.type !== 'BinaryExpression') return undefined;
  const { operator } = node;
  const others = RELATIONS[operator];
  if (!others) return undefined;
  const at = findToken(code, node.left.end, operator);
  return {
    faults: others.map((other) => ({
      kind: 'comparison',
      replacement: edited(code, node, at, operator.length, other),
    })),
    write(writer, id) {
      const isOrdering = ORDERINGS.has(operator);
      return comparison(
        writer,
        node,
        isOrdering ? (side) => checked(writer, side) : undefined,
        (original, left, right) => {
          const switches = others
            .map((other, index) => `${isOn(writer, id + index)}?${left}${other}${right}:`)
            .join('');
          const boundary = isOrdering ? `${writer.runtime}.boundary(${id},${left},${right}),` : '';
          return `${switches}(${boundary}${infect(writer, id + others.length - 1)},${original})`;
        },
      );
    },
  };
};

/** A test for whether `operator` goes on to its right operand. */
export function goesOn(operator: string, left: string): string {
  if (operator === '??') return `${left}===null||${left}===void 0`;
  return operator === '&&' ? left : `!${left}`;
}

export const logic: Mutator = (site) => {
  const { node, code } = site;
  if (node.type !== 'LogicalExpression') return undefined;
  const other = node.operator === '&&' ? '||' : '&&';
  const at = findToken(code, node.left.end, node.operator);
  const before = code.slice(node.start, at);
  const needsParentheses = node.left.type === 'LogicalExpression' && node.left.start === node.start;
  const replacement = `${needsParentheses ? `(${before.trimEnd()}) ` : before}${other}${code.slice(at + 2, node.end)}`;
  const byTruth = onlyTruthMatters(site) && node.operator !== '??' && !hasWrites(node.right);
  return {
    faults: [{ kind: 'logic', replacement }],
    write(writer, id) {
      const first = writer.breaks(node.start, node.left.start) + writer.value(node.left);
      const left = writer.temporary();
      const second = writer.breaks(node.left.end, node.right.start) + writer.value(node.right);
      const right = writer.temporary();
      const onward = `${isOn(writer, id)}?${goesOn(other, left)}:${goesOn(node.operator, left)}`;
      const differs = byTruth ? `!${left}!==!${right}&&` : '';
      const evaluated = `(${right}=${second},${differs}${infect(writer, id)},${right})`;
      const rest = writer.breaks(node.right.end, node.end);
      return `(${left}=${first},(${onward})?${evaluated}:(${infect(writer, id)},${left})${rest})`;
    },
  };
};

export const forcedCondition: Mutator = (site) => {
  const { node, code } = site;
  const values = forcedValues(site).filter((value) => node.type !== 'Literal' || textOf(code, node) !== `${value}`);
  if (values.length === 0) return undefined;
  const byTruth = onlyTruthMatters(site);
  const writes = hasWrites(node);
  return {
    faults: values.map((value) => ({ kind: 'condition', replacement: `${value}` })),
    write(writer, id, inner) {
      const text = writer.value(node, inner());
      const result = writer.temporary();
      const differs = (value: boolean) => (byTruth ? `!${result}===${value}` : `${result}!==${value}`);
      const switches = values.map((value, index) => `${isOn(writer, id + index)}?${value}:`);
      const infections = values.map((value, index) => `${writes || differs(value)}&&${infect(writer, id + index)},`);
      return `(${switches.join('')}(${result}=${text},${infections.join('')}${result}))`;
    },
  };
};

/** No loop is made endless, and an operand gets only the value that the whole expression's mutants do not cover. */
function forcedValues({ node, parent }: Site): boolean[] {
  if (parent && 'test' in parent && parent.test === node && parent.type.endsWith('Statement')) {
    return parent.type === 'IfStatement' ? [true, false] : [false];
  }
  if (node.type !== 'BinaryExpression' && node.type !== 'LogicalExpression') return [];
  const { operator } = node;
  if (!EQUALITIES.has(operator) && !ORDERINGS.has(operator) && operator !== '&&' && operator !== '||') return [];
  return parent?.type === 'LogicalExpression' && parent.operator !== '??' ? [parent.operator === '&&'] : [true, false];
}

function onlyTruthMatters({ node, ancestors }: Site): boolean {
  const at = ancestors.findLastIndex((outer) => outer.type !== 'LogicalExpression' || outer.operator === '??');
  const user = ancestors[at];
  if (user?.type === 'UnaryExpression') return user.operator === '!';
  return (
    user !== undefined && user.type !== 'SwitchCase' && 'test' in user && user.test === (ancestors[at + 1] ?? node)
  );
}

const writers = new WeakMap<AnyNode, boolean>();

/** Skipping such an expression makes a difference, whatever its value. */
function hasWrites(node: AnyNode): boolean {
  let writes = writers.get(node);
  writes ??=
    /^(Assignment|Update|Await|Yield)Expression$/.test(node.type) ||
    (!isFunction(node) && childrenOf(node).some(hasWrites));
  writers.set(node, writes);
  return writes;
}

export const endlessLoop: Mutator = ({ node, code }) => {
  if (node.type !== 'ForStatement' || node.test) return undefined;
  const at = findToken(code, node.init?.end ?? node.start, ';') + 1;
  return {
    faults: [{ kind: 'condition', replacement: edited(code, node, at, 0, ' false') }],
    write: (writer, id) => rewriteLoop(writer, node, `if(${reached(writer, id)})break;`),
  };
};
