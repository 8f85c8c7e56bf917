import type {
  AnonymousClassDeclaration,
  AnonymousFunctionDeclaration,
  AnyNode,
  ArrowFunctionExpression,
  CallExpression,
  ClassDeclaration,
  ClassExpression,
  FunctionDeclaration,
  FunctionExpression,
  MemberExpression,
  MethodDefinition,
  NewExpression,
  Property,
  PropertyDefinition,
} from 'acorn';

export type FunctionNode =
  FunctionDeclaration | AnonymousFunctionDeclaration | FunctionExpression | ArrowFunctionExpression;
export type ClassNode = ClassDeclaration | AnonymousClassDeclaration | ClassExpression;
export type CallNode = CallExpression | NewExpression;

export const EQUALITIES: ReadonlySet<string> = new Set(['===', '!==', '==', '!=']);
export const ORDERINGS: ReadonlySet<string> = new Set(['<', '<=', '>', '>=']);

export const GLOBAL_OBJECTS: ReadonlySet<string> = new Set(['globalThis', 'global', 'window', 'self']);

export function isFunction(node: AnyNode | undefined): node is FunctionNode {
  const type = node?.type;
  return type === 'FunctionDeclaration' || type === 'FunctionExpression' || type === 'ArrowFunctionExpression';
}

export function isClass(node: AnyNode | undefined): node is ClassNode {
  return node?.type === 'ClassDeclaration' || node?.type === 'ClassExpression';
}

export function isCall(node: AnyNode | undefined): node is CallNode {
  return node?.type === 'CallExpression' || node?.type === 'NewExpression';
}

export function isTypeof(node: AnyNode): boolean {
  return node.type === 'UnaryExpression' && node.operator === 'typeof';
}

export function stringOf(node: AnyNode | null | undefined): string | undefined {
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The name in `a.name`, `a['name']`, `a.#name` or `{ name: … }`; `@@iterator` for `[Symbol.iterator]`. */
export function keyOf(
  node: MemberExpression | MethodDefinition | PropertyDefinition | Pick<Property, 'type' | 'key' | 'computed'>,
): string | undefined {
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  if (key.type === 'Identifier') return node.computed ? undefined : key.name;
  const wellKnown = key.type === 'MemberExpression' && key.object.type === 'Identifier' && key.object.name === 'Symbol';
  return wellKnown ? `@@${keyOf(key)}` : undefined;
}

/** The expression that gives `node` its value: `f` for `(0, f)` and for `a = b = f`. */
export function unwrap(node: AnyNode): AnyNode {
  if (node.type === 'ChainExpression') return unwrap(node.expression);
  if (node.type === 'SequenceExpression') return unwrap(node.expressions.at(-1)!);
  if (node.type === 'AssignmentExpression' && node.operator === '=') return unwrap(node.right);
  return node;
}

/** The expressions whose value `node` may have: both sides of `a || b`, both arms of `c ? a : b`. */
export function alternativesOf(node: AnyNode): AnyNode[] {
  const value = unwrap(node);
  if (value.type === 'ConditionalExpression') return [value.consequent, value.alternate].flatMap(alternativesOf);
  if (value.type !== 'LogicalExpression') return [value];
  return (value.operator === '&&' ? [value.right] : [value.left, value.right]).flatMap(alternativesOf);
}

/** `c` for `c` and for `a.b.c`. */
export function lastNameOf(node: AnyNode): string | undefined {
  const value = unwrap(node);
  if (value.type === 'Identifier') return value.name;
  return value.type === 'MemberExpression' ? keyOf(value) : undefined;
}

/** The name of the method that `node` calls, if it is a call of a method. */
export function methodOf(node: AnyNode): string | undefined {
  return node.type === 'CallExpression' && node.callee.type === 'MemberExpression' ? keyOf(node.callee) : undefined;
}

export function constructorOf(node: ClassNode): FunctionExpression | undefined {
  for (const member of node.body.body) {
    if (member.type === 'MethodDefinition' && member.kind === 'constructor') return member.value;
  }
  return undefined;
}

/** The module that an `import`, an `export … from` or a `require` names. */
export function specifierOf(node: AnyNode): string | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
    case 'ImportExpression':
    case 'ExportAllDeclaration':
    case 'ExportNamedDeclaration':
      return stringOf(node.source);
    case 'CallExpression':
      return node.callee.type === 'Identifier' && /^_*require$/.test(node.callee.name)
        ? stringOf(node.arguments[0])
        : undefined;
    default:
      return undefined;
  }
}
