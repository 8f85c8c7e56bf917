import type { AnyNode, Program } from 'acorn';
import { base } from 'acorn-walk';
import type { SourceFile } from '../../engine/model/source.js';
import {
  type ClassNode,
  type FunctionNode,
  isClass,
  isFunction,
  keyOf,
  lastNameOf,
} from '../../engine/syntax/nodes.js';

/** A function, a class (its field initialisers) or the top level of a file. */
export interface Routine {
  readonly node: FunctionNode | ClassNode | Program;
  readonly file: SourceFile;
  readonly outer: Routine | undefined;
  readonly inner: Routine[];
  /** In source order. A nested function is among them, but not what is inside it. */
  readonly nodes: AnyNode[];
  /** The expressions whose values it returns. */
  readonly returned: AnyNode[];
}

interface Site {
  readonly parent: AnyNode;
  readonly routine: Routine;
}

type Visit = (node: AnyNode, site: Site, as?: string) => void;
const walkers = base as unknown as Record<string, (node: AnyNode, site: Site, visit: Visit) => void>;

// Kept beside the trees, which the instrumenter shares and which must stay as they are.
const sites = new WeakMap<AnyNode, Site>();
const routines = new WeakMap<AnyNode, Routine>();

/** Walks a file once, so that every later pass is a loop over a list. Returns its routines, the top level first. */
export function indexTree(file: SourceFile): Routine[] {
  const found: Routine[] = [];
  const open = (node: Routine['node'], outer?: Routine): Routine => {
    const routine: Routine = { node, file, outer, inner: [], nodes: [], returned: [] };
    if (node.type === 'ArrowFunctionExpression' && node.expression) routine.returned.push(node.body);
    outer?.inner.push(routine);
    routines.set(node, routine);
    found.push(routine);
    return routine;
  };
  const visit: Visit = (node, site, as) => {
    // acorn-walk passes a node again under each category that it belongs to.
    if (node !== site.parent) {
      sites.set(node, site);
      site.routine.nodes.push(node);
      if (node.type === 'ReturnStatement' && node.argument) site.routine.returned.push(node.argument);
      site = { parent: node, routine: isFunction(node) || isClass(node) ? open(node, site.routine) : site.routine };
      if (node.type === 'ExportNamedDeclaration') for (const specifier of node.specifiers) sites.set(specifier, site);
    }
    walkers[as ?? node.type]?.(node, site, visit);
  };
  visit(file.program, { parent: file.program, routine: open(file.program) });
  return found;
}

/** The parts of an object pattern have the pattern as their parent, with no property between. */
export function parentOf(node: AnyNode): AnyNode | undefined {
  return sites.get(node)?.parent;
}

/** The routine whose code holds `node`. */
export function ownerOf(node: AnyNode): Routine {
  return sites.get(node)?.routine ?? routines.get(node)!;
}

/** The routine that `node` is. */
export function routineAt(node: AnyNode | undefined): Routine | undefined {
  return node && routines.get(node);
}

/** The routine that binds `this` and `arguments` for the code of `routine`. */
export function binderOf(routine: Routine): Routine {
  return routine.node.type === 'ArrowFunctionExpression' ? binderOf(routine.outer!) : routine;
}

/** Its own name, else that of the variable or property that it is given to. */
export function nameOf(node: AnyNode): string {
  if ((isFunction(node) || isClass(node)) && node.id) return node.id.name;
  const parent = parentOf(node);
  switch (parent?.type) {
    case 'VariableDeclarator':
      return lastNameOf(parent.id) ?? '';
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return lastNameOf(parent.left) ?? '';
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return keyOf(parent) ?? '';
    case 'ExportDefaultDeclaration':
      return 'default';
    default:
      return '';
  }
}

/** Whether `node` is what an assignment, `++`, `--` or `delete` changes. */
export function isWritten(node: AnyNode): boolean {
  const parent = parentOf(node);
  switch (parent?.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left === node;
    case 'UnaryExpression':
      return parent.operator === 'delete';
    case 'ObjectPattern':
      return parent.properties.some((property) => property.type === 'Property' && property.value === node);
    case 'UpdateExpression':
    case 'ArrayPattern':
    case 'RestElement':
      return true;
    default:
      return false;
  }
}

export function isCallee(node: AnyNode): boolean {
  const parent = parentOf(node);
  return (parent?.type === 'CallExpression' || parent?.type === 'NewExpression') && parent.callee === node;
}

/** The source of `node` on one short line, for a person. */
export function excerptOf(node: AnyNode, limit = 60): string {
  const { code } = ownerOf(node).file;
  const text = code.slice(node.start, Math.min(node.end, node.start + 8 * limit)).replace(/\s+/g, ' ');
  return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
}

/** The nodes directly inside `node`, in the order in which they are evaluated. */
export function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  const visit: Visit = (child, site, as) => {
    if (child === node) walkers[as ?? node.type]?.(node, site, visit);
    else children.push(child);
  };
  visit(node, { parent: node, routine: ownerOf(node) });
  return children;
}
