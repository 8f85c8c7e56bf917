import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AnyNode, CallExpression, NewExpression, Program } from 'acorn';
import { recordOf } from '../package-json.js';

const DEPTH_LIMIT = 40;

/**
 * What a config file exports, as far as that can be read without running it: literals, constants, paths, and
 * wrappers such as `defineConfig`. The rest is undefined.
 */
export function exportedValue(program: Program, file: string): unknown {
  const folder = path.dirname(file);
  const constants = new Map<string, AnyNode>();
  const place = { dirname: folder, filename: file, url: pathToFileURL(file).href };

  /** Notes the constants of a body, and returns what it exports or returns. */
  function resultOf(statements: readonly AnyNode[]): AnyNode | null | undefined {
    let result: AnyNode | null | undefined;
    for (const node of statements) {
      if (node.type === 'VariableDeclaration') {
        for (const { id, init } of node.declarations)
          if (id.type === 'Identifier' && init) constants.set(id.name, init);
      } else if (node.type === 'ExportDefaultDeclaration') {
        result = node.declaration as AnyNode;
      } else if (node.type === 'ExportNamedDeclaration') {
        result = node.specifiers.find(({ exported }) => nameOf(exported) === 'default')?.local ?? result;
      } else if (node.type === 'ReturnStatement') {
        result = node.argument;
      } else if (node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression') {
        if (nameOf(node.expression.left) === 'exports') result = node.expression.right;
      }
    }
    return result;
  }

  function value(node: AnyNode | null | undefined, depth: number): unknown {
    if (!node || depth > DEPTH_LIMIT) return undefined;
    const of = (child: AnyNode | null | undefined) => value(child, depth + 1);
    switch (node.type) {
      case 'Literal':
        return node.value;
      case 'Identifier':
        return node.name === '__dirname' ? folder : of(constants.get(node.name));
      case 'MetaProperty':
        return place;
      case 'TemplateLiteral':
        return joined(node.quasis.flatMap(({ value, tail }, i) => [value.cooked, tail ? '' : of(node.expressions[i])]));
      case 'BinaryExpression':
        return node.operator === '+' ? joined([of(node.left), of(node.right)]) : undefined;
      case 'ArrayExpression':
        return node.elements.flatMap((item) =>
          item?.type === 'SpreadElement' ? (of(item.argument) ?? []) : [of(item)],
        );
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((item) =>
            item.type === 'Property'
              ? [[nameOf(item.key), of(item.value)]]
              : Object.entries(recordOf(of(item.argument))),
          ),
        );
      case 'MemberExpression': {
        const holder = of(node.object);
        const key = nameOf(node.property) ?? '';
        if (holder instanceof URL) return key === 'pathname' ? fileURLToPath(holder) : undefined;
        return Object.hasOwn(recordOf(holder), key) ? recordOf(holder)[key] : undefined;
      }
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
        return of(node.body.type === 'BlockStatement' ? resultOf(node.body.body) : node.body);
      case 'CallExpression':
      case 'NewExpression':
        return called(node, node.arguments.map(of), folder);
      default:
        return undefined;
    }
  }

  return value(resultOf(program.body), 0);
}

function nameOf(node: AnyNode): string | undefined {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : undefined;
}

const areStrings = (values: readonly unknown[]): values is string[] => values.every((item) => typeof item === 'string');
const joined = (parts: readonly unknown[]) => (areStrings(parts) ? parts.join('') : undefined);

function called({ callee }: CallExpression | NewExpression, args: unknown[], folder: string): unknown {
  const name = nameOf(callee);
  const [first, second] = args;
  if (name === 'cwd') return folder;
  if (name === 'fileURLToPath') return String(first).startsWith('file:') ? fileURLToPath(String(first)) : undefined;
  if (name === 'mergeConfig') return { ...recordOf(first), ...recordOf(second) };
  if (typeof first !== 'string') return first;
  if (!areStrings(args)) return undefined;
  if (name === 'URL') return String(second).startsWith('file:') ? new URL(first, String(second)) : undefined;
  if (name === 'dirname') return path.dirname(first);
  return name === 'join' ? path.join(...args) : name === 'resolve' ? path.resolve(folder, ...args) : undefined;
}
