import { isBuiltin } from 'node:module';
import type { AnyNode, CallExpression, Identifier, Literal } from 'acorn';
import type { SourceFile } from '../../engine/model/source.js';
import {
  alternativesOf,
  GLOBAL_OBJECTS,
  isFunction,
  keyOf,
  lastNameOf,
  methodOf,
  specifierOf,
  unwrap,
} from '../../engine/syntax/nodes.js';
import { obtain } from '../maps.js';
import { bindingOf, type Origin, originsOf } from '../syntax/bindings.js';
import { binderOf, nameOf, ownerOf, parentOf, type Routine, routineAt } from '../syntax/tree.js';
import { createEntity, definitionsOf, type Entity, instanceOf, isConstructor } from './entity.js';

/** The member of a file's exports that holds what `module.exports = …` assigns. */
export const WHOLE = '=';

/** Helpers whose result stands for their argument. */
const INTEROP = /^_*(importDefault|importStar|toESM|interop\w+|promisify|fromCallback)(\$\d+)?$/;
const TRANSPARENT = new Set(['Object.freeze', 'Object.seal', 'Object.assign', 'Object.defineProperties']);
/** Longer chains of aliases are given up, so that a chain through a thousand files cannot exhaust the stack. */
const MAX_DEPTH = 100;

/** Says what expressions stand for. It gives one answer, the likeliest, and ignores the order of statements. */
export class Resolver {
  /** `this` means nothing until it is known which functions are methods of what. */
  knowsReceivers = false;
  private readonly files: ReadonlyMap<string, SourceFile>;
  private readonly entities = new Map<AnyNode | string, Entity>();
  private readonly answers = new Map<AnyNode, Entity | undefined>();
  private depth = 0;

  constructor(files: readonly SourceFile[]) {
    this.files = new Map(files.map((file) => [file.path, file]));
  }

  /** Answers given before a round of linking may have been too early. */
  forget(): void {
    this.answers.clear();
  }

  entityAt(node: AnyNode): Entity {
    return obtain(this.entities, node, () => createEntity({ node }));
  }

  resolve(node: AnyNode | null | undefined): Entity | undefined {
    if (!node || this.depth > MAX_DEPTH) return undefined;
    if (this.answers.has(node)) return this.answers.get(node);
    this.answers.set(node, undefined);
    this.depth++;
    try {
      const entity = this.evaluate(unwrap(node));
      this.answers.set(node, entity);
      return entity;
    } finally {
      this.depth--;
    }
  }

  /** `Math.max` for an expression that stands for it, under whatever alias. */
  externalOf(node: AnyNode): string | undefined {
    return this.resolve(node)?.external;
  }

  member(entity: Entity | undefined, name: string | undefined): Entity | undefined {
    if (!entity || name === undefined) return undefined;
    if (entity.external !== undefined) {
      if (name === 'default') return entity;
      return this.external(GLOBAL_OBJECTS.has(entity.external) ? name : `${entity.external}.${name}`);
    }
    if (name === 'prototype') return instanceOf(entity);
    if (name === 'constructor' && entity.instanceOf) return entity.instanceOf;
    const definitions = definitionsOf(entity, name);
    const getter = definitions.slice(0, 2).find((definition) => accessorKindOf(definition) === 'get');
    if (getter) return this.first(routineAt(getter)!.returned);
    return this.first(definitions) ?? (name === 'default' ? entity : undefined);
  }

  exportsOf(file: SourceFile): Entity {
    const exports = this.entityAt(file.program);
    return this.first(exports.members.get(WHOLE) ?? []) ?? exports;
  }

  /** The module that `node`, an import or a `require`, brings in. */
  imported(node: AnyNode): Entity | undefined {
    const specifier = specifierOf(node);
    if (specifier === undefined) return undefined;
    const file = this.files.get(ownerOf(node).file.imports.get(specifier) ?? '');
    if (file) return this.exportsOf(file);
    return this.external(isBuiltin(specifier) ? specifier.replace(/^(node:)?/, 'node:') : `dependency:${specifier}`);
  }

  /** What `this` is in `routine`. */
  receiverOf(routine: Routine): Entity | undefined {
    const { node } = binderOf(routine);
    if (!this.knowsReceivers || node.type === 'Program') return undefined;
    const entity = this.entityAt(node);
    const holder = entity.holder?.serves ?? entity.holder;
    return holder && (holder.instanceOf || !isConstructor(entity)) ? holder : instanceOf(entity);
  }

  private external(path: string): Entity {
    return obtain(this.entities, path, () => createEntity({ external: path }));
  }

  /** The first that is more than a placeholder such as `null`. */
  private first(nodes: readonly AnyNode[]): Entity | undefined {
    for (const node of nodes.slice(0, 8)) {
      const entity = this.resolve(node);
      if (entity) return entity;
    }
    return undefined;
  }

  private evaluate(node: AnyNode): Entity | undefined {
    switch (node.type) {
      case 'Identifier':
        return this.variable(node);
      case 'MemberExpression':
        if (isModuleExports(node)) return this.exportsOf(ownerOf(node).file);
        return this.member(this.resolve(node.object), keyOf(node));
      case 'ThisExpression':
        return this.receiverOf(ownerOf(node));
      case 'Super':
        return this.receiverOf(ownerOf(node))?.bases[0];
      case 'ConditionalExpression':
      case 'LogicalExpression':
        return this.first(alternativesOf(node));
      case 'CallExpression':
        return this.imported(node) ?? this.result(node);
      case 'NewExpression': {
        const callee = this.resolve(node.callee);
        return callee?.node ? instanceOf(callee) : callee && this.entityAt(node);
      }
      case 'ImportSpecifier':
        return this.member(this.imported(parentOf(node)!), exportedName(node.imported));
      case 'ImportDefaultSpecifier':
        return this.member(this.imported(parentOf(node)!), 'default');
      case 'ImportNamespaceSpecifier':
        return this.imported(parentOf(node)!);
      case 'ExportAllDeclaration':
        return this.imported(node);
      case 'ExportSpecifier': {
        const source = this.imported(parentOf(node)!);
        return source ? this.member(source, exportedName(node.local)) : this.resolve(node.local);
      }
      case 'Literal':
        return node.value === null && !node.regex ? undefined : this.entityAt(node);
      case 'UnaryExpression':
        return node.operator === 'void' ? undefined : this.entityAt(node);
      default:
        return this.entityAt(node);
    }
  }

  private variable(node: Identifier): Entity | undefined {
    const binding = bindingOf(node);
    // A UMD wrapper hands `exports` to its factory by ways too many to follow.
    if (node.name === 'exports' && (!binding || binding.parameter)) return this.exportsOf(ownerOf(node).file);
    if (!binding) return node.name === 'undefined' ? undefined : this.external(node.name);
    if (binding.declaration) return this.resolve(binding.declaration);
    for (const origin of originsOf(binding)) {
      const entity = origin.path.reduce((found, name) => this.member(found, name), this.source(origin));
      // What a parameter is given later says little about what the caller passed.
      if (entity || binding.parameter) return entity;
    }
    return undefined;
  }

  private source({ from }: Origin): Entity | undefined {
    return this.resolve(from.type === 'Argument' ? immediateArguments(from.of.node)?.[from.index] : from);
  }

  private result(call: CallExpression): Entity | undefined {
    if (INTEROP.test(lastNameOf(call.callee) ?? '')) return this.resolve(call.arguments[0]);
    const method = methodOf(call);
    if (call.callee.type === 'MemberExpression' && (method === 'bind' || method === 'call')) {
      const target = this.resolve(call.callee.object);
      if (isFunction(target?.node)) return method === 'bind' ? target : this.returned(target, call);
    }
    const callee = this.resolve(call.callee);
    if (TRANSPARENT.has(callee?.external ?? '')) return this.resolve(call.arguments[0]);
    if (callee?.external === 'Object.create') {
      const entity = this.entityAt(call);
      const base = this.resolve(call.arguments[0]);
      if (base && entity.bases.length === 0) entity.bases.push(base);
      return entity;
    }
    return callee?.node ? this.returned(callee, call) : this.entityAt(call);
  }

  private returned(callee: Entity, call: CallExpression): Entity | undefined {
    const routine = isFunction(callee.node) ? routineAt(callee.node) : undefined;
    if (!routine) return undefined;
    // Babel's helper returns the class that it is given.
    if (nameOf(routine.node) === '_createClass') return this.resolve(call.arguments[0]);
    return this.first(routine.returned);
  }
}

export function exportedName(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

export function isModuleExports(node: AnyNode): boolean {
  return (
    node.type === 'MemberExpression' && keyOf(node) === 'exports' && /module$/i.test(lastNameOf(node.object) ?? '')
  );
}

/** Whether a function is a getter or a setter, by syntax or in a property descriptor. */
export function accessorKindOf(node: AnyNode): 'get' | 'set' | undefined {
  const parent = isFunction(node) ? parentOf(node) : undefined;
  if (parent?.type !== 'Property' && parent?.type !== 'MethodDefinition') return undefined;
  const kind = parent.kind === 'init' && isDescriptor(parentOf(parent)!) ? keyOf(parent) : parent.kind;
  return kind === 'get' || kind === 'set' ? kind : undefined;
}

function isDescriptor(node: AnyNode): boolean {
  if (node.type !== 'ObjectExpression') return false;
  const parent = parentOf(node);
  const keys = node.properties.slice(0, 6).map((part) => (part.type === 'Property' ? keyOf(part) : ''));
  const placed = parent?.type !== 'VariableDeclarator' && parent?.type !== 'ReturnStatement';
  return placed && keys.every((key) => ['get', 'set', 'key', 'enumerable', 'configurable'].includes(key ?? ''));
}

/** The arguments of a function that is called where it is written. */
export function immediateArguments(node: AnyNode): readonly AnyNode[] | undefined {
  const parent = parentOf(node);
  if (parent?.type === 'CallExpression') return parent.callee === node ? parent.arguments : undefined;
  const call = parent?.type === 'MemberExpression' ? parentOf(parent) : undefined;
  return call?.type === 'CallExpression' && methodOf(call) === 'call' ? call.arguments.slice(1) : undefined;
}
