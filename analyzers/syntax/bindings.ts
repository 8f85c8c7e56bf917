import type { AnyNode, Identifier } from 'acorn';
import { analyze } from 'eslint-scope';
import type { SourceFile } from '../../engine/model/source.js';
import { isFunction, keyOf } from '../../engine/syntax/nodes.js';
import { indexTree, ownerOf, parentOf, type Routine, routineAt } from './tree.js';

/** A variable, with every place that reads or writes it. */
export interface Binding {
  readonly name: string;
  readonly routine: Routine;
  /** The function, class or import specifier that declares it, if one does. */
  readonly declaration: AnyNode | undefined;
  /** Its name in a parameter list, if it is a parameter. */
  readonly parameter: Identifier | undefined;
  readonly reads: readonly Identifier[];
  readonly writes: readonly Identifier[];
}

export interface IndexedFile {
  readonly file: SourceFile;
  /** The top level first. */
  readonly routines: readonly Routine[];
  /** The references to variables that the file does not declare. */
  readonly globals: readonly Identifier[];
}

/** Where a write takes its value: `path` leads into `from` through destructuring, with undefined for "any element". */
export interface Origin {
  readonly from: AnyNode | { readonly type: 'Argument'; readonly of: Routine; readonly index: number };
  readonly path: readonly (string | undefined)[];
}

const bindings = new WeakMap<AnyNode, Binding>();
const indexed = new WeakMap<SourceFile, IndexedFile>();

/** The one walk and the one scope analysis that all passes share. */
export function indexFile(file: SourceFile): IndexedFile {
  const known = indexed.get(file);
  if (known) return known;
  const routines = indexTree(file);
  const { scopes, globalScope } = analyze(file.program as Parameters<typeof analyze>[0], {
    ecmaVersion: 2025,
    sourceType: file.format,
    ignoreEval: true,
    optimistic: true,
  });
  for (const scope of scopes) {
    const block = scope.block as AnyNode;
    for (const { name, defs, references, identifiers } of scope.variables) {
      if (defs.length === 0 && references.length === 0) continue;
      const declared = defs.find(({ type }) => ['FunctionName', 'ClassName', 'ImportBinding'].includes(type));
      const reads: Identifier[] = [];
      const writes: Identifier[] = [];
      const binding: Binding = {
        name,
        routine: routineAt(block) ?? ownerOf(block),
        declaration: declared?.node as AnyNode | undefined,
        parameter: defs.find(({ type }) => type === 'Parameter')?.name as Identifier | undefined,
        reads,
        writes,
      };
      for (const identifier of identifiers) bindings.set(identifier as Identifier, binding);
      for (const reference of references) {
        const identifier = reference.identifier as Identifier;
        bindings.set(identifier, binding);
        if (reference.isRead()) reads.push(identifier);
        if (reference.isWrite() && identifier !== binding.parameter && identifier !== writes.at(-1)) {
          writes.push(identifier);
        }
      }
    }
  }
  const globals = (globalScope?.through ?? []).map((reference) => reference.identifier as Identifier);
  const result = { file, routines, globals };
  indexed.set(file, result);
  return result;
}

/** Undefined for a global, and for anything but an identifier. */
export function bindingOf(node: AnyNode): Binding | undefined {
  return bindings.get(node);
}

export function isArguments(node: AnyNode): boolean {
  return node.type === 'Identifier' && node.name === 'arguments';
}

/** Undefined where the value is computed from the old one (`i++`, `s += t`) or is a key (`for … in`). */
export function originOf(target: AnyNode): Origin | undefined {
  const path: (string | undefined)[] = [];
  for (let node = target, parent = parentOf(node); parent; node = parent, parent = parentOf(node)) {
    if (isFunction(parent)) {
      const index = (parent.params as AnyNode[]).indexOf(node);
      return { from: { type: 'Argument', of: routineAt(parent)!, index }, path };
    }
    switch (parent.type) {
      case 'ObjectPattern': {
        const property = parent.properties.find((part) => part.type === 'Property' && part.value === node);
        if (property?.type === 'Property') path.unshift(keyOf(property));
        break;
      }
      case 'ArrayPattern':
        if (node.type !== 'RestElement') path.unshift(undefined);
        break;
      case 'VariableDeclarator':
        if (parent.init) return { from: parent.init, path };
        break;
      case 'AssignmentExpression':
        return ['=', '||=', '??='].includes(parent.operator) ? { from: parent.right, path } : undefined;
      case 'ForOfStatement':
        return { from: parent.right, path: [undefined, ...path] };
      case 'AssignmentPattern':
      case 'RestElement':
      case 'VariableDeclaration':
        break;
      default:
        return undefined;
    }
  }
  return undefined;
}

/** A variable with more writes than this is followed through its first few only, which keeps the passes linear. */
const FOLLOWED_WRITES = 6;

export function originsOf(binding: Binding): Origin[] {
  const writes = binding.writes.slice(0, FOLLOWED_WRITES);
  return (binding.parameter ? [binding.parameter, ...writes] : writes).flatMap((write) => originOf(write) ?? []);
}

/** The expressions that are assigned to it whole. */
export function valuesOf(binding: Binding): AnyNode[] {
  return originsOf(binding).flatMap(({ from, path }) => (from.type === 'Argument' || path.length > 0 ? [] : [from]));
}
