import { type AnyNode, type Options, parse, parseExpressionAt } from 'acorn';
import { full } from 'acorn-walk';
import type { EntryModule } from '../../engine/model/entry.js';
import type { Example } from '../../engine/model/facts.js';
import type { Entry, Value } from '../../engine/model/value.js';
import { isCall, keyOf, lastNameOf, specifierOf } from '../../engine/syntax/nodes.js';
import { attempt } from '../attempt.js';
import { createFold } from '../linking/fold.js';

const MAX_EXAMPLES = 3000;
const MAX_SNIPPET = 20_000;
/** Each call in a broken snippet is parsed from its start for at most this many characters. */
const MAX_CALL = 1500;
const LENIENT: Options = {
  ecmaVersion: 'latest',
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
};
/** Calls that are about the example rather than the subject. */
const SCAFFOLDING = /^(require|console\.\w+|describe|it|setTimeout|O)$/;

/**
 * The calls with a literal argument in pieces of documentation, which need not be valid programs. Those of
 * the `main` export, under whatever name it is imported, have its module as their callee.
 */
export function examplesIn(snippets: readonly string[], main?: EntryModule): Example[] {
  const fold = createFold();
  const examples = new Map<string, Example>();
  // A README builds on its earlier blocks, so variables last from one snippet to the next.
  const variables = new Map<string, Value>();

  const mainNames = new Set<string>();

  function literalOf(node: AnyNode | null | undefined): Value {
    if (!node) return undefined;
    const folded = fold(node);
    if (folded) return folded.value;
    switch (node.type) {
      case 'Identifier':
        return variables.get(node.name);
      case 'Literal':
        return node.regex && { kind: 'regexp', source: node.regex.pattern, flags: node.regex.flags };
      case 'ArrayExpression': {
        const items = node.elements.map(literalOf);
        return items.length > 0 && items.every((item) => item === undefined) ? undefined : { kind: 'array', items };
      }
      case 'ObjectExpression': {
        const entries = node.properties.flatMap((part): Entry[] => {
          const [key, value] = part.type === 'Property' ? [keyOf(part), literalOf(part.value)] : [];
          return key === undefined || value === undefined ? [] : [[key, value]];
        });
        return { kind: 'object', entries };
      }
      case 'NewExpression':
        return builtinOf(lastNameOf(node.callee), node.arguments.map(literalOf));
      default:
        return undefined;
    }
  }

  function visit(node: AnyNode, code: string): void {
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') bind(node.id.name, node.init);
    const imported = main && mainImportedBy(node, main);
    if (imported) mainNames.add(imported);
    if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier') bind(node.left.name, node.right);
    if (!isCall(node) || SCAFFOLDING.test(code.slice(node.callee.start, node.callee.end))) return;
    const isMain = node.callee.type === 'Identifier' && mainNames.has(node.callee.name);
    const callee = lastNameOf(node.callee);
    const args = node.arguments.map(literalOf);
    if (callee === undefined || args.every((value) => value === undefined) || examples.size >= MAX_EXAMPLES) return;
    examples.set(callee + textOf(args), { callee, args });
    if (isMain) examples.set(main!.module + textOf(args), { callee: main!.module, args });
  }

  function bind(name: string, node: AnyNode | null | undefined): void {
    const value = literalOf(node);
    // `b = [a, a]; c = [b, b]; …` must not grow without bound.
    variables.set(name, textOf(value).length > MAX_SNIPPET ? undefined : value);
  }

  for (const snippet of snippets) {
    attempt(() => {
      for (const [tree, code] of treesOf(snippet.slice(0, MAX_SNIPPET))) full(tree, (node) => visit(node, code));
    }, undefined);
  }
  return [...examples.values()];
}

/** The name that `node` gives to the package's main export, if that is not the package's own. */
function mainImportedBy(node: AnyNode, { name }: EntryModule): string | undefined {
  const [specifier, id] =
    node.type === 'VariableDeclarator'
      ? [node.init && specifierOf(node.init), node.id]
      : node.type === 'ImportDeclaration'
        ? [specifierOf(node), node.specifiers.find(({ type }) => type === 'ImportDefaultSpecifier')?.local]
        : [];
  const letters = specifier?.replace(/.*\/|[^a-z\d]/gi, '').toLowerCase();
  return letters === name.toLowerCase() && id?.type === 'Identifier' && id.name !== name ? id.name : undefined;
}

function textOf(value: unknown): string {
  return JSON.stringify([value], (_, part) => (typeof part === 'bigint' ? `${part}n` : part));
}

function builtinOf(name: string | undefined, args: readonly Value[]): Value {
  const [first] = args;
  if (name === 'Date' && first !== undefined) {
    // Read as UTC, so that the facts do not depend on this machine's time zone.
    if (typeof first === 'string') {
      const time = Date.parse(
        /^\d{4}-\d\d-\d\dT[\d:.]+$/.test(first) ? `${first}Z` : /^\d{4}-/.test(first) ? first : `${first} UTC`,
      );
      return { kind: 'date', time };
    }
    const parts = args.filter((part) => typeof part === 'number');
    if (parts.length < args.length) return undefined;
    return { kind: 'date', time: parts.length === 1 ? parts[0]! : Date.UTC(parts[0]!, ...parts.slice(1)) };
  }
  const items = typeof first === 'object' && first?.kind === 'array' ? first.items : undefined;
  if (name === 'Set' && items) return { kind: 'set', items };
  if (name !== 'Map' || !items) return undefined;
  const pairs = items.flatMap((pair) => (typeof pair === 'object' && pair?.kind === 'array' ? [pair.items] : []));
  return { kind: 'map', entries: pairs.map(([key, value]) => [key, value]) };
}

/** The whole snippet if it parses; else each call or assignment in it that does. */
function* treesOf(snippet: string): Generator<[AnyNode, string]> {
  const whole = parsed(() => parse(snippet, LENIENT));
  if (whole) {
    yield [whole, snippet];
    return;
  }
  let end = 0;
  for (const { index } of snippet.matchAll(/(?<![\w$])[A-Za-z_$][\w$]*(?=\(|\s=\s)/g)) {
    if (index < end || snippet.slice(Math.max(0, index - 8), index) === 'console.') continue;
    const rest = snippet.slice(index, index + MAX_CALL);
    // What follows a call is often its result (`=> 3`), so the call is tried by itself too.
    const line = rest.split('\n', 1)[0]!;
    for (const code of [rest, line.slice(0, line.lastIndexOf(')') + 1), line.slice(0, line.indexOf(')') + 1)]) {
      const tree = parsed(() => parseExpressionAt(code, 0, LENIENT));
      if (!tree) continue;
      yield [tree, code];
      end = index + tree.end;
      break;
    }
  }
}

function parsed(read: () => AnyNode): AnyNode | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
