import { WORLD } from '../../../engine/print/suite/file-scope.js';
import { addImport, type Imports, WHOLE } from '../../../engine/print/suite/imports.js';
import { calleeOf, child, childrenOf, keyText, list, type Source, type Syntax, textOf } from './syntax.js';

/** A statement that does nothing but import, in a form that we could print again. */
export interface ImportStatement {
  readonly statement: Syntax;
  /** Whether it loads the module through the support file. */
  readonly isolated: boolean;
  readonly specifier: string;
  /** The local name of each export. */
  readonly names: ReadonlyMap<string, string>;
}

export function importStatements({ statements }: Source): ImportStatement[] {
  return statements.flatMap((statement) => {
    const found = statement.type === 'ImportDeclaration' ? fromImport(statement) : fromRequire(statement);
    if (found?.specifier === undefined || found.pairs.some((pair) => pair.includes(undefined))) return [];
    const names = new Map(found.pairs as [string, string][]);
    return names.size === found.pairs.length
      ? { statement, isolated: found.isolated, specifier: found.specifier, names }
      : [];
  });
}

type Found = { isolated: boolean; specifier: string | undefined; pairs: (string | undefined)[][] } | undefined;

function fromImport(statement: Syntax): Found {
  if (list(statement, 'attributes').length > 0) return undefined;
  const pairs = list(statement, 'specifiers').map((part) => {
    const isType = part.importKind === 'type' || statement.importKind === 'type';
    const name = { ImportDefaultSpecifier: 'default', ImportNamespaceSpecifier: WHOLE }[part.type];
    const imported = child(part, 'imported')?.name;
    return [isType ? imported && `type ${imported}` : (name ?? imported), child(part, 'local')?.name];
  });
  return { isolated: false, specifier: textOf(child(statement, 'source')), pairs };
}

function fromRequire(statement: Syntax): Found {
  const [declaration, ...others] = list(statement, 'declarations');
  const value = child(declaration, 'init') ?? child(statement, 'expression');
  const outer = value?.type === 'AwaitExpression' ? child(value, 'argument') : value;
  const isolated = outer !== undefined && calleeOf(outer) === `${WORLD}.load`;
  const call = isolated ? child(outer, 'arguments', 0, 'body') : value;
  const isImport = isolated && (call?.type === 'ImportExpression' || child(call, 'callee')?.type === 'Import');
  if (!isImport && !(call && /^(require|module\.require|jest\.requireActual)$/.test(calleeOf(call)))) return undefined;
  const specifier = textOf(child(call, 'arguments', 0) ?? child(call, 'source'));
  if (!declaration) return { isolated, specifier, pairs: [] };
  if (statement.kind !== 'const' || others.length > 0) return undefined;
  const target = child(declaration, 'id')!;
  const pairs =
    target.type === 'ObjectPattern'
      ? list(target, 'properties').map((part) => [
          part.computed ? undefined : keyText(child(part, 'key')),
          child(part, 'value')?.name,
        ])
      : [[WHOLE, target.name]];
  return { isolated, specifier, pairs };
}

/** What is imported, by the first statement that names each export. */
export function importsOf(statements: readonly ImportStatement[]): Imports {
  const imports: Imports = new Map();
  for (const { specifier, names } of statements) {
    for (const [name, local] of names)
      if (!imports.get(specifier)?.has(name)) addImport(imports, specifier, name, local);
  }
  return imports;
}

/** The names that a top-level statement declares. */
export function declaredBy(statement: Syntax): string[] {
  const declaration = child(statement, 'declaration') ?? statement;
  const parts = [...list(declaration, 'specifiers'), ...list(declaration, 'declarations'), declaration];
  return parts.flatMap((part) => {
    const target = child(part, 'local') ?? child(part, 'id');
    return target ? [...namesIn([target])] : [];
  });
}

/** The variables that the nodes name. A property's name is not one. */
export function namesIn(nodes: readonly Syntax[], names = new Set<string>()): Set<string> {
  for (const node of nodes) {
    if (node.type === 'Identifier' || node.type === 'JSXIdentifier') names.add(node.name!);
    const label = node.computed || node.shorthand ? undefined : (node.property ?? node.key);
    namesIn(
      childrenOf(node).filter((part) => part !== label),
      names,
    );
  }
  return names;
}
