import type { AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import type { Constants, Example } from '../../engine/model/facts.js';
import { isNode, walk } from '../../engine/model/value.js';
import { keyOf } from '../../engine/syntax/nodes.js';
import { attempt } from '../attempt.js';
import { classNameOf, type Entity } from '../linking/entity.js';
import { obtain, tally } from '../maps.js';
import type { Subject } from '../subject.js';
import { ownerOf, parentOf, type Routine, routineAt } from '../syntax/tree.js';
import { type Bag, createBag, pour, spread, toConstants, weighAcross } from './bag.js';
import { addConstant, addKey, collect, isLookedUp } from './collect.js';

const PER_PACKAGE = 2000;
const PER_FUNCTION = 120;

export interface MinedConstants {
  readonly all: Constants;
  of(routine: Routine): Constants;
}

export function mineConstants(subject: Subject, examples: readonly Example[]): MinedConstants {
  const { resolver, routines, loaders } = subject;
  const own = new Map<Routine, Bag>();
  const units = new Map<unknown, Bag>();
  const tables = new Map<Entity, Bag>();
  const keys = new Map<Entity, readonly string[]>();
  const reached = new Map<Routine, Bag>();

  for (const routine of routines) {
    const bag = obtain(own, routine, createBag);
    attempt(() => collect(subject, routine.nodes, bag), undefined);
    pour(bag, obtain(units, unitOf(routine), createBag));
  }
  if (examples.length > 0) units.set(examples, literalsOf(examples));

  /** GRT counts classes. The functions of a file that belong to none count as one. */
  function unitOf(routine: Routine): unknown {
    const receiver = resolver.receiverOf(routine);
    if (classNameOf(receiver)) return receiver;
    return routine.outer ? unitOf(routine.outer) : routine;
  }

  /** Adds the module-level data that `nodes` name. */
  function addTables(nodes: readonly AnyNode[], bag: Bag): void {
    const seen = new Set<Entity>();
    for (const node of nodes) {
      if (node.type !== 'Identifier' && node.type !== 'MemberExpression') continue;
      const entity = resolver.resolve(node);
      if (!entity?.node || routineAt(entity.node) || !loaders.has(ownerOf(entity.node))) continue;
      if (isLookedUp(node))
        for (const key of obtain(keys, entity, () => spread([...entity.members.keys()], PER_FUNCTION)))
          addKey(bag, key);
      if (seen.has(entity) || isSelectedFrom(node, entity) || subject.fold(node)) continue;
      seen.add(entity);
      pour(tableOf(entity), bag);
    }
  }

  function tableOf(entity: Entity): Bag {
    const known = tables.get(entity);
    if (known) return known;
    const sample = obtain(tables, entity, createBag);
    const bag = createBag();
    const nodes: AnyNode[] = [];
    for (const root of new Set([entity.node!, ...[...entity.members.values()].flat()])) {
      if (!routineAt(root)) full(root, (node) => nodes.push(node));
    }
    const data = [...new Set(nodes)].filter((node) => loaders.has(ownerOf(node)));
    data.sort((a, b) => a.start - b.start || b.end - a.end);
    collect(subject, data, bag);
    addTables(data, bag);
    pour(bag, sample, PER_FUNCTION, () => 1);
    return sample;
  }

  function reachedBy(routine: Routine): Bag {
    return obtain(reached, routine, () => {
      const bag = createBag();
      pour(own.get(routine)!, bag);
      attempt(() => addTables(routine.nodes, bag), undefined);
      // A class stands for its constructor, not for all its methods.
      const body = subject.graph.bodyOf(routine);
      const parts = body === routine ? routine.inner : body?.outer === routine ? [body] : [];
      for (const part of parts) pour(reachedBy(part), bag, PER_FUNCTION);
      return bag;
    });
  }

  return {
    all: toConstants(weighAcross([...units.values()]), PER_PACKAGE),
    of: (routine) => toConstants(reachedBy(routine), PER_FUNCTION),
  };
}

/** `table.entry` names the entry alone. */
function isSelectedFrom(node: AnyNode, table: Entity): boolean {
  const parent = parentOf(node);
  return parent?.type === 'MemberExpression' && parent.object === node && table.members.has(keyOf(parent) ?? '');
}

function literalsOf(examples: readonly Example[]): Bag {
  const bag = createBag();
  for (const argument of examples.flatMap(({ args }) => args)) {
    walk(argument, (value) => {
      if (!isNode(value)) addConstant(bag, value);
      else if (value.kind === 'regexp') tally(bag.patterns, `${value.flags}/${value.source}`);
      else if (value.kind === 'object') {
        for (const [key] of value.entries) if (typeof key === 'string') tally(bag.names, key);
      }
    });
  }
  return bag;
}
