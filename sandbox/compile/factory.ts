import type { Identifier, Node, Program } from 'acorn';
import { recursive, simple } from 'acorn-walk';
import { analyze, type Scope } from 'eslint-scope';
import MagicString from 'magic-string';
import { type Body, FACTORY_PARAMETERS, HOOKS, type Links, type Reference } from '../module-protocol.js';
import { DEFAULT, takeDeclarations } from './declarations.js';
import { parseAs } from './parse.js';

export function commonJsFactory(code: string): Body {
  let body = code;
  if (/\bimport\s*\(/.test(code)) {
    const edits = new MagicString(code);
    redirectImports(parseAs(code, ['commonjs']).program, edits);
    body = edits.toString();
  }
  return { format: 'commonjs', code: `function (${FACTORY_PARAMETERS}) {${body}\n}` };
}

/**
 * Rewrites an ES module as a generator. Each imported name holds a function that reads the exporter's variable, so
 * `name` becomes `name()`: bindings are live, and reading one too early throws as it would in Node.
 */
export function moduleFactory(code: string, rules: Pick<Links, 'kind' | 'strict'>): Body {
  const { program } = parseAs(code, ['module']);
  const edits = new MagicString(code);
  const options = { ecmaVersion: 2025, sourceType: 'module', ignoreEval: true, fallback: 'iteration' } as const;
  const scopes = analyze(program as Parameters<typeof analyze>[0], options);
  const scope = scopes.globalScope!.childScopes[0]!;
  const declaredBy = (node: Node) =>
    scopes
      .getDeclaredVariables(node as Parameters<typeof scopes.getDeclaredVariables>[0])
      .filter((variable) => variable.scope === scope)
      .map(({ name }) => name);
  const found = takeDeclarations(program, declaredBy, edits);
  callReaders(program, scope, found.imports, edits);
  redirectImports(program, edits);

  const locals = [...found.exports].filter(([, local]) => !found.imports.has(local));
  const forwarded = [...found.exports].filter(([, local]) => found.imports.has(local));
  const isReassigned = (local: string) =>
    scope.set.get(local)?.references.some((reference) => reference.isWrite() && !reference.init) ?? false;
  const links: Links = {
    ...rules,
    requests: [...found.requests.keys()],
    imports: [...found.imports.values()],
    locals: locals.map(([name, local]) => ({ name, reassigned: isReassigned(local) })),
    reexports: [...found.reexports, ...forwarded.map(([name, local]) => [name, found.imports.get(local)!] as const)],
    stars: found.stars,
    waits: awaitsAtTopLevel(program),
  };
  const imported = [...found.imports.keys()];
  // Compiled to CommonJS, a module that is still loading gives undefined for what it has yet to define.
  const reader = (local: string) =>
    rules.kind === 'require' ? `() => { try { return ${local}; } catch {} }` : `() => ${local}`;
  const prologue = [
    "'use strict';",
    imported.length > 0 ? `var ${imported};` : '',
    `${HOOKS}.link([${locals.map(([, local]) => reader(local))}], (${HOOKS}) => { [${imported}] = ${HOOKS}; }`,
    found.anonymous ? `, ${DEFAULT});` : ');',
    'yield;',
  ].join('');
  // Compilers and test runners give TypeScript `require` and `__dirname`. Node gives an ES module neither.
  const parameters = rules.strict ? HOOKS : FACTORY_PARAMETERS;
  const generator = `${links.waits ? 'async ' : ''}function* () {${prologue}${edits.toString()}\n}`;
  return { format: 'module', code: `function (${parameters}) { return ${generator}; }`, links };
}

function callReaders(program: Program, scope: Scope, imports: ReadonlyMap<string, Reference>, edits: MagicString) {
  const shorthands = new Set<number>();
  const constructed = new Set<number>();
  const removed = new Set<Node>();
  simple(program, {
    Property: ({ shorthand, start }) => shorthand && shorthands.add(start),
    NewExpression: ({ callee }) => constructed.add(callee.start),
    ExportNamedDeclaration({ specifiers }) {
      for (const { local } of specifiers) removed.add(local);
    },
  });
  for (const name of imports.keys()) {
    for (const reference of scope.set.get(name)!.references) {
      const node = reference.identifier as Identifier;
      if (removed.has(node)) continue;
      const read = constructed.has(node.start) ? `(${name}())` : `${name}()`;
      edits.update(node.start, node.end, shorthands.has(node.start) ? `${name}: ${read}` : read);
    }
  }
}

function redirectImports(program: Program, edits: MagicString): void {
  simple(program, {
    ImportExpression: ({ start }) => edits.update(start, start + 'import'.length, `${HOOKS}.import`),
    MetaProperty({ meta, start, end }) {
      // Vitest ties `import.meta.env` to `process.env` only where it is spelt out like that.
      const hook = /^\.env\b/.test(edits.original.slice(end, end + 5)) ? 'liveMeta' : 'meta';
      if (meta.name === 'import') edits.update(start, end, `${HOOKS}.${hook}()`);
    },
  });
}

function awaitsAtTopLevel(program: Program): boolean {
  let waits = false;
  recursive(program, undefined, {
    Function() {},
    AwaitExpression() {
      waits = true;
    },
    ForOfStatement(node, state, visit) {
      waits ||= node.await;
      visit(node.right, state);
      visit(node.body, state);
    },
  });
  return waits;
}
