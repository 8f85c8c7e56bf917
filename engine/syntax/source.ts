import type { AnyNode, BinaryExpression } from 'acorn';
import type { Place, SourceFile } from '../model/source.js';
import { EQUALITIES, isFunction, ORDERINGS } from './nodes.js';

export type NodeOf<Type extends AnyNode['type']> = Extract<AnyNode, { type: Type }>;
/** The nodes directly under `node` that hold code, in source order and without overlaps. */
export function childrenOf(node: AnyNode): readonly AnyNode[] {
  switch (node.type) {
    case 'Identifier':
    case 'Literal':
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
      return [];
    case 'ExportNamedDeclaration':
      return node.declaration ? [node.declaration] : [];
    case 'TemplateLiteral':
      return node.expressions;
    case 'Property':
      return node.shorthand ? [node.value] : [node.key, node.value];
  }
  if (isLongSum(node)) return termsOf(node);
  const children: AnyNode[] = [];
  for (const value of Object.values(node)) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children.sort((a, b) => a.start - b.start);
}

/** Generated code joins thousands of strings. Such a sum is taken as a flat list, as a walk would overflow the stack. */
export function isLongSum(node: AnyNode): boolean {
  return node.type === 'BinaryExpression' && termsOf(node).length > 100;
}

function termsOf(sum: AnyNode): AnyNode[] {
  const terms: AnyNode[] = [];
  let rest = sum;
  for (; rest.type === 'BinaryExpression' && rest.operator === '+'; rest = rest.left) terms.push(rest.right);
  return [rest, ...terms.reverse()];
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

/** Whether `node` takes its `name` from what it is assigned to. */
export function isAnonymous(node: AnyNode): boolean {
  return (isFunction(node) || node.type === 'ClassExpression') && !node.id;
}

export function isComparison(node: BinaryExpression): boolean {
  const { operator, left } = node;
  if (operator === 'in') return left.type !== 'PrivateIdentifier';
  return operator === 'instanceof' || ORDERINGS.has(operator) || EQUALITIES.has(operator);
}

export function isDirective(node: AnyNode): boolean {
  return node.type === 'ExpressionStatement' && node.directive !== undefined;
}

/** The name that a key or a member spells out, if it does. */
export function keyName(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  if (computed) return undefined;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' ? key.name : undefined;
}

/** `b` for both `b` and `a.b`. */
export function lastName(node: AnyNode): string | undefined {
  if (node.type === 'MemberExpression') return keyName(node.property, node.computed);
  return node.type === 'Identifier' ? node.name : undefined;
}

/** The part of a chain that comes before the member or call `node`. */
export function linkedFrom(node: AnyNode): AnyNode | undefined {
  if (node.type === 'MemberExpression') return node.object;
  return node.type === 'CallExpression' ? node.callee : undefined;
}

/** Whether a `?.` in `node` may skip what follows it. Parentheses around such a node would end the skipping. */
export function isOpenChain(node: AnyNode): boolean {
  if (node.type === 'MemberExpression') return node.optional || isOpenChain(node.object);
  return node.type === 'CallExpression' && (node.optional || isOpenChain(node.callee));
}

/** The offset of the first token from `offset` on. */
export function skipTrivia(code: string, offset: number): number {
  const trivia = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
  trivia.lastIndex = offset;
  trivia.test(code);
  return trivia.lastIndex;
}

/** The offset of `token`, where only punctuation, keywords and comments can stand between `offset` and it. */
export function findToken(code: string, offset: number, token: string): number {
  let at = skipTrivia(code, offset);
  while (at < code.length && !code.startsWith(token, at)) at = skipTrivia(code, at + 1);
  return at;
}

/** Undefined for code that the compiler added. */
export function placeOf(file: SourceFile, node: AnyNode): Place | undefined {
  const start = file.locate(node.start);
  return start && { file: file.path, start, end: file.locate(node.end) ?? file.locate(node.end - 1) ?? start };
}
