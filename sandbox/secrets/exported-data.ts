import type { AnyNode, Program } from 'acorn';

/** Stands for a function in what a module exports. */
export const FUNCTION = Symbol('function');

const UNKNOWN = 'unknown';
const DEEPEST = 20;

/** What a module of settings exports, as far as its text shows. A value that is computed counts as a string. */
export function exportedData(program: Program): unknown {
  const bindings = new Map<string, AnyNode>();
  let exported: unknown = {};

  function dataOf(node: AnyNode | null | undefined, depth = 0): unknown {
    if (!node || depth > DEEPEST) return UNKNOWN;
    const inner = (part: AnyNode | null | undefined) => dataOf(part, depth + 1);
    if (/Function|^Class/.test(node.type)) return FUNCTION;
    switch (node.type) {
      case 'Literal':
        return node.regex || node.bigint ? UNKNOWN : node.value;
      case 'TemplateLiteral':
        return node.quasis.map(({ value }) => value.cooked).join(UNKNOWN);
      case 'Identifier':
        return inner(bindings.get(node.name));
      case 'LogicalExpression':
      case 'AssignmentExpression':
        return inner(node.right);
      case 'ConditionalExpression':
        return inner(node.alternate);
      case 'BinaryExpression':
        return inner(node.left);
      case 'CallExpression':
        // `Object.freeze({ … })` and `defineConfig({ … })`.
        return inner(node.arguments.find(({ type }) => type === 'ObjectExpression'));
      case 'ArrayExpression':
        return node.elements.map(inner);
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((property) => {
            if (property.type === 'Property') return [[nameOf(property.key), inner(property.value)]];
            const spread = inner(property.argument);
            return typeof spread === 'object' ? Object.entries(spread ?? {}) : [];
          }),
        );
      default:
        return UNKNOWN;
    }
  }

  function add(name: string, node: AnyNode): void {
    exported = { ...(typeof exported === 'object' ? exported : {}), [name]: dataOf(node) };
  }

  for (const statement of program.body) {
    const isExport = statement.type === 'ExportNamedDeclaration';
    for (const [name, node] of declaredBy((isExport && statement.declaration) || statement)) {
      bindings.set(name, node);
      if (isExport) add(name, node);
    }
    if (isExport) for (const { exported: name, local } of statement.specifiers) add(nameOf(name), local);
    if (statement.type === 'ExportDefaultDeclaration') add('default', statement.declaration);
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression') continue;
    const { left, right } = statement.expression;
    const target = nameOf(left);
    if (target === 'module.exports') exported = dataOf(right);
    else if (/^(module\.)?exports\.[^.]+$/.test(target)) add(target.split('.').at(-1)!, right);
  }
  return exported;
}

function declaredBy(node: AnyNode): (readonly [string, AnyNode])[] {
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') return [[node.id!.name, node]];
  if (node.type !== 'VariableDeclaration') return [];
  return node.declarations.flatMap(({ id, init }) =>
    id.type === 'Identifier' && init ? [[id.name, init] as const] : [],
  );
}

function nameOf(node: AnyNode): string {
  if (node.type === 'MemberExpression') return `${nameOf(node.object)}.${nameOf(node.property)}`;
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';
}
