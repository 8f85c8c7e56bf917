import type { AnyNode } from 'acorn';
import { isClass, isFunction } from '../../engine/syntax/nodes.js';
import { nameOf } from '../syntax/tree.js';

/** What an expression stands for: something that the subject's code makes, or something from outside. */
export interface Entity {
  /** The function, class, literal or other expression that makes it. */
  readonly node?: AnyNode;
  /** For what the subject does not define: `Math.max`, `node:fs.readFile`, `dependency:ms`. */
  readonly external?: string;
  /** Set where it stands for a class's prototype and all its instances, which are not told apart. */
  readonly instanceOf?: Entity;
  /** The expressions that are assigned to each property. */
  readonly members: Map<string, AnyNode[]>;
  /** Where a property that it lacks is looked for. */
  readonly bases: Entity[];
  instance?: Entity;
  /** For an object that is made a prototype: the instances that it serves. */
  serves?: Entity;
  /** For a function: the object that it is a method of. */
  holder?: Entity;
}

export function createEntity(identity: Pick<Entity, 'node' | 'external' | 'instanceOf'>): Entity {
  return { ...identity, members: new Map(), bases: [] };
}

export function instanceOf(entity: Entity): Entity {
  entity.instance ??= createEntity({ instanceOf: entity });
  return entity.instance;
}

/** `entity` and all that it inherits from, the nearest first. */
export function lineageOf(entity: Entity): Entity[] {
  if (entity.bases.length === 0) return [entity];
  const lineage = new Set([entity]);
  for (const member of lineage) for (const base of member.bases) lineage.add(base);
  return [...lineage];
}

export function definitionsOf(entity: Entity, name: string): readonly AnyNode[] {
  for (const ancestor of lineageOf(entity)) {
    const definitions = ancestor.members.get(name);
    if (definitions) return definitions;
  }
  return [];
}

/** Whether it is a class, or a function that is written as one. */
export function isConstructor({ node, instance }: Entity): boolean {
  if (isClass(node)) return true;
  if (!isFunction(node) || node.type === 'ArrowFunctionExpression') return false;
  return /^[A-Z]/.test(nameOf(node)) || (instance !== undefined && instance.bases.length + instance.members.size > 0);
}

/** The name of the class that `entity` is an instance of. */
export function classNameOf(entity: Entity | undefined): string | undefined {
  const owner = entity?.instanceOf;
  return owner?.node && isConstructor(owner) ? nameOf(owner.node) || undefined : undefined;
}
