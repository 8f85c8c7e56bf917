import type { AnyNode, CallExpression, ObjectExpression } from 'acorn';
import { type ClassNode, isClass, isFunction, keyOf, lastNameOf, stringOf, unwrap } from '../../engine/syntax/nodes.js';
import { attempt } from '../attempt.js';
import { append } from '../maps.js';
import type { IndexedFile } from '../syntax/bindings.js';
import { ownerOf } from '../syntax/tree.js';
import { type Entity, instanceOf } from './entity.js';
import { exportedName, isModuleExports, Resolver, WHOLE } from './resolver.js';

/** Records what a node adds to an entity. Returns false if it cannot be told yet to which. */
type Link = (resolver: Resolver) => boolean;

const INHERITS = /^_*(inherits|inheritsLoose|extends|setPrototypeOf)(\$\d+)?$/;

/** Works out the members and ancestors of the subject's classes, objects and modules. */
export function link(files: readonly IndexedFile[]): Resolver {
  const resolver = new Resolver(files.map(({ file }) => file));
  let pending: Link[] = [];
  for (const { nodes } of files.flatMap(({ routines }) => routines)) {
    for (const node of nodes) {
      declare(resolver, node);
      const later = linkOf(node);
      if (later) pending.push(later);
    }
  }
  // One link can depend on another (`ns.Queue = …` before `ns.Queue.prototype.push = …`), in any order of files.
  for (const knowsReceivers of [false, false, true]) {
    resolver.knowsReceivers = knowsReceivers;
    resolver.forget();
    pending = pending.filter((later) => !attempt(() => later(resolver), true));
  }
  resolver.forget();
  return resolver;
}

/** The members that syntax alone gives. */
function declare(resolver: Resolver, node: AnyNode): void {
  const exported = (name: string, value: AnyNode) =>
    append(resolver.entityAt(ownerOf(node).file.program).members, name, value);
  if (isClass(node)) declareClass(resolver, node);
  else if (node.type === 'ObjectExpression') {
    for (const [name, value] of entriesOf(node)) define(resolver, resolver.entityAt(node), name, value);
  } else if (node.type === 'AssignmentExpression' && isModuleExports(node.left)) exported(WHOLE, node.right);
  else if (node.type === 'ExportDefaultDeclaration') exported('default', node.declaration);
  else if (node.type === 'ExportAllDeclaration' && node.exported) exported(exportedName(node.exported), node);
  else if (node.type === 'ExportNamedDeclaration') {
    for (const specifier of node.specifiers) exported(exportedName(specifier.exported), specifier);
    const { declaration } = node;
    const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    for (const part of declared) if (part?.id.type === 'Identifier') exported(part.id.name, part.id);
  }
}

function declareClass(resolver: Resolver, node: ClassNode): void {
  const entity = resolver.entityAt(node);
  for (const member of node.body.body) {
    if (member.type === 'StaticBlock') continue;
    const holder = member.static ? entity : instanceOf(entity);
    define(resolver, holder, keyOf(member) ?? '*', member.value ?? member);
  }
}

function entriesOf(node: ObjectExpression): [string, AnyNode][] {
  return node.properties.flatMap<[string, AnyNode]>((part) =>
    part.type === 'Property' ? [[keyOf(part) ?? '*', part.value]] : [],
  );
}

function define(resolver: Resolver, holder: Entity, name: string, value: AnyNode): void {
  append(holder.members, name, value);
  const written = unwrap(value);
  const named = holder.instanceOf && written.type === 'Identifier' && !/^[A-Z]/.test(written.name);
  const method = isFunction(written) ? resolver.entityAt(written) : named ? resolver.resolve(written) : undefined;
  if (method && isFunction(method.node) && !method.holder?.instanceOf) method.holder = holder;
}

function linkOf(node: AnyNode): Link | undefined {
  if (isClass(node) && node.superClass) {
    return (resolver) => inherit(resolver.entityAt(node), resolver.resolve(node.superClass));
  }
  if (node.type === 'ExportAllDeclaration' && !node.exported) {
    return (resolver) => extend(resolver.exportsOf(ownerOf(node).file), resolver.imported(node));
  }
  if (node.type === 'CallExpression') return linkOfCall(node);
  if (node.type !== 'AssignmentExpression' || node.operator !== '=') return undefined;
  const { left, right } = node;
  if (left.type !== 'MemberExpression' || isModuleExports(left)) return undefined;
  const name = keyOf(left);
  if (name === undefined || name === 'constructor') return undefined;
  return (resolver) => {
    const holder = resolver.resolve(left.object);
    if (!holder) return false;
    if (name === 'prototype') return adopt(instanceOf(holder), resolver.resolve(right));
    define(resolver, holder, name, right);
    return true;
  };
}

/** The helpers by which libraries and compilers build classes. */
function linkOfCall(call: CallExpression): Link | undefined {
  const helper = lastNameOf(call.callee) ?? '';
  const [first, second, third] = call.arguments;
  if (!first || !second) return undefined;
  const onto = (add: (resolver: Resolver, target: Entity) => void): Link => {
    return (resolver) => {
      const target = resolver.resolve(first);
      if (target) add(resolver, target);
      return target !== undefined;
    };
  };
  if (INHERITS.test(helper)) {
    return (resolver) => {
      const child = resolver.resolve(first);
      return child?.instanceOf ? extend(child, resolver.resolve(second)) : inherit(child, resolver.resolve(second));
    };
  }
  switch (helper) {
    case '__exportStar':
      return (resolver) => extend(resolver.resolve(second), resolver.resolve(first));
    case 'assign':
    case 'extend':
      return onto((resolver, target) => {
        if (target.instanceOf) for (const source of call.arguments.slice(1)) adopt(target, resolver.resolve(source));
      });
    case 'defineProperty':
      return onto((resolver, target) => describe(resolver, target, stringOf(second), third));
    case 'defineProperties':
      return onto((resolver, target) => {
        const descriptors = resolver.resolve(second)?.node;
        if (descriptors?.type !== 'ObjectExpression') return;
        for (const [name, descriptor] of entriesOf(descriptors)) describe(resolver, target, name, descriptor);
      });
    case '_createClass':
      return onto((resolver, target) => {
        for (const list of [second, third]) {
          if (list?.type !== 'ArrayExpression') continue;
          const holder = list === second ? instanceOf(target) : target;
          for (const descriptor of list.elements) describe(resolver, holder, undefined, descriptor);
        }
      });
    default:
      return undefined;
  }
}

function describe(resolver: Resolver, holder: Entity, name: string | undefined, descriptor?: AnyNode | null): void {
  if (descriptor?.type !== 'ObjectExpression') return;
  const parts = new Map(entriesOf(descriptor));
  const key = name ?? stringOf(parts.get('key'));
  for (const role of ['value', 'get', 'set']) {
    const value = parts.get(role);
    if (value && key !== undefined) define(resolver, holder, key, value);
  }
}

function extend(entity: Entity | undefined, base: Entity | undefined): boolean {
  if (!entity || !base) return false;
  if (entity !== base && !entity.bases.includes(base)) entity.bases.push(base);
  return true;
}

function inherit(child: Entity | undefined, parent: Entity | undefined): boolean {
  return extend(child, parent) && extend(instanceOf(child!), instanceOf(parent!));
}

function adopt(instance: Entity, prototype: Entity | undefined): boolean {
  if (prototype && !prototype.instanceOf) prototype.serves ??= instance;
  return extend(instance, prototype);
}
