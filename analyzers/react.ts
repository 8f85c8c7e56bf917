import type { AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import type { SourceFile } from '../engine/model/source.js';
import { lastNameOf } from '../engine/syntax/nodes.js';

/** A top-level definition that works only while React renders it. */
export interface ReactPart {
  readonly file: string;
  /** `default` for an anonymous default export. */
  readonly name: string;
  readonly kind: 'component' | 'hook';
  /** Its range in the file's code. */
  readonly start: number;
  readonly end: number;
}

const IMPORTS_REACT = /['"](p?react|react-[\w-]+|@[\w-]+\/react[\w-]*)(\/[\w-]+)?['"]/;
const HOOK = /^use[A-Z\d]/;
/** What JSX compiles to. A compiler numbers the name if it is taken. */
const ELEMENT = /^_?(jsxs?|jsxDEV|createElement)\d*$/;

/** The components and hooks of a package that uses React, known by React's own rules for their names. */
export function reactPartsOf(files: readonly SourceFile[]): ReactPart[] {
  if (!files.some(({ code }) => IMPORTS_REACT.test(code) || code.includes('React.createElement('))) return [];
  return files.flatMap(({ path, program }) =>
    program.body.flatMap(definitionsIn).flatMap(([name, node]): ReactPart | [] => {
      const kind = HOOK.test(name) ? 'hook' : /^([A-Z]|default$)|_default$/.test(name) ? 'component' : undefined;
      if (!kind || !renders(node)) return [];
      return { file: path, name: name.replace(/.*_default$/, 'default'), kind, start: node.start, end: node.end };
    }),
  );
}

function definitionsIn(node: AnyNode): [name: string, node: AnyNode][] {
  switch (node.type) {
    case 'ExportNamedDeclaration':
      return node.declaration ? definitionsIn(node.declaration) : [];
    case 'ExportDefaultDeclaration':
      return [definitionsIn(node.declaration)[0] ?? ['default', node.declaration]];
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return [[node.id?.name ?? 'default', node]];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }) => (id.type === 'Identifier' && init ? [[id.name, init]] : []));
    default:
      return [];
  }
}

function renders(definition: AnyNode): boolean {
  let found = false;
  full(definition, (node) => {
    if (node.type !== 'CallExpression') return;
    const name = lastNameOf(node.callee) ?? '';
    const isOfTheDom = node.callee.type === 'MemberExpression' && lastNameOf(node.callee.object) === 'document';
    found ||= HOOK.test(name) || (ELEMENT.test(name) && !isOfTheDom);
  });
  return found;
}
