import type { AnyNode } from 'acorn';
import type { Primitive } from '../../engine/model/value.js';
import { keyOf, methodOf } from '../../engine/syntax/nodes.js';
import { bindingOf } from '../syntax/bindings.js';
import type { Resolver } from './resolver.js';

/** Boxed, since `undefined` is a constant too. */
export interface Folded {
  readonly value: Primitive;
}

export type Fold = (node: AnyNode) => Folded | undefined;

/** Folding stops here, or thirty lines of `b = a + a` would make a gigabyte. */
const MAX_LENGTH = 4096;

// The operands may be strings too: the operators then convert them just as they would in the subject.
const BINARY: Readonly<Record<string, (a: number, b: number) => Primitive>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
};

const UNARY: Readonly<Record<string, (a: number) => Primitive>> = {
  '-': (a) => -a,
  '+': (a) => Number(a),
  '~': (a) => ~a,
  '!': (a) => !a,
  void: () => undefined,
};

const NAMED = new Map<string, number>([
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
  ...[Number, Math].flatMap((holder) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder))
      .filter(([name]) => /^[A-Z]/.test(name))
      .map(([name, { value }]): [string, number] => [`${holder === Math ? 'Math' : 'Number'}.${name}`, value]),
  ),
]);

/** Evaluates constant expressions. With a resolver, it follows constant variables and properties too. */
export function createFold(resolver?: Resolver): Fold {
  const results = new Map<AnyNode, Folded | undefined>();

  const fold: Fold = (node) => {
    if (node.type === 'Literal') return node.regex ? undefined : { value: node.value as Primitive };
    if (results.has(node)) return results.get(node);
    results.set(node, undefined);
    const result = evaluate(node);
    if (typeof result?.value === 'string' && result.value.length > MAX_LENGTH) return undefined;
    results.set(node, result);
    return result;
  };

  const operand = (node: AnyNode | undefined): number | undefined => {
    const value = node && fold(node)?.value;
    return typeof value === 'number' || typeof value === 'string' ? (value as number) : undefined;
  };

  function evaluate(node: AnyNode): Folded | undefined {
    switch (node.type) {
      case 'TemplateLiteral': {
        const parts = node.expressions.map(operand);
        if (parts.includes(undefined)) return undefined;
        return { value: node.quasis.map((quasi, i) => `${quasi.value.cooked}${parts[i] ?? ''}`).join('') };
      }
      case 'UnaryExpression': {
        const value = operand(node.argument);
        const apply = UNARY[node.operator];
        return apply && value !== undefined ? { value: apply(value) } : undefined;
      }
      case 'BinaryExpression': {
        const apply = BINARY[node.operator];
        const [left, right] = apply ? [operand(node.left), operand(node.right)] : [];
        return apply && left !== undefined && right !== undefined ? { value: apply(left, right) } : undefined;
      }
      case 'CallExpression': {
        const [first, second] = node.arguments;
        if (methodOf(node) === 'charCodeAt' && node.callee.type === 'MemberExpression') {
          const text = fold(node.callee.object)?.value;
          return typeof text === 'string' && text.length === 1 ? { value: text.charCodeAt(0) } : undefined;
        }
        if (resolver?.externalOf(node.callee) !== 'Math.pow') return undefined;
        const [base, exponent] = [operand(first), operand(second)];
        return base !== undefined && exponent !== undefined ? { value: base ** exponent } : undefined;
      }
      case 'Identifier':
        if (node.name === 'undefined') return { value: undefined };
        return (bindingOf(node)?.writes.length ?? 0) > 1 ? undefined : named(node, node.name);
      case 'MemberExpression':
        // A property in lower case, or one of an instance, is state rather than a constant.
        return /^[A-Z]/.test(keyOf(node) ?? '') && !resolver?.resolve(node.object)?.instanceOf
          ? named(node)
          : undefined;
      default:
        return undefined;
    }
  }

  function named(node: AnyNode, name?: string): Folded | undefined {
    const entity = resolver?.resolve(node);
    const value = NAMED.get((resolver ? entity?.external : name) ?? '');
    if (value !== undefined) return { value };
    return entity?.node && entity.node !== node ? fold(entity.node) : undefined;
  }

  return fold;
}
