import type { Method, RuntimeType } from '../catalog/method.js';
import type { Parameter } from '../model/facts.js';
import { traitsOf } from '../model/operation.js';
import { type Type, UNKNOWN } from '../model/type.js';
import type { Search } from '../search/search.js';
import type { TypeNode } from './type-node.js';

export function parametersOf({ declaration, facts, operation }: Method): readonly Parameter[] {
  if (traitsOf(operation).does === 'read') return [];
  const own = facts?.parameters ?? [];
  const fullest = declaration?.overloads.toSorted((a, b) => b.parameters.length - a.parameters.length)[0];
  return fullest?.parameters.map((parameter, i) => ({ ...parameter, used: own[i]?.used ?? UNKNOWN })) ?? own;
}

/** The types that the subject makes or asks for, and what it takes to make each. */
export function typeGraphOf({ catalog, objects, setup }: Search): TypeNode[] {
  const methods = catalog.pool.methods.filter(({ role }) => role !== 'omitted');
  const taken = new Map(methods.map((method) => [method, classesTakenBy(method, setup.facts.types)]));
  const built = new Set(objects.stocked.flatMap(({ lineage }) => lineage));
  const wanted = methods.flatMap((method) => (method.role === 'target' ? taken.get(method)! : []));
  const isOwn = ({ methods, producers }: RuntimeType) =>
    [...methods, ...producers].some(({ role }) => role === 'target');
  const names = new Set([...catalog.types.all.filter(isOwn).map(({ name }) => name), ...wanted]);

  const types: TypeNode[] = [];
  // The set grows as it is walked: what a producer needs belongs in the graph too.
  for (const name of names) {
    const type = catalog.types.named(name);
    const makers = methods.filter(
      (method) =>
        !method.receiver?.lineage.includes(name) &&
        (type?.producers.has(method) || catalog.declaredResultName(method) === name),
    );
    const producers = makers.map((method) => ({
      operation: method.operation.id,
      needs: [...new Set([...(method.receiver ? [method.receiver.name] : []), ...taken.get(method)!])],
    }));
    const parent = type?.lineage[1];
    for (const need of producers.flatMap(({ needs }) => needs).concat(parent ?? [])) names.add(need);
    types.push({
      name,
      extends: parent,
      producers,
      consumers: methods.filter((method) => taken.get(method)!.includes(name)).map(({ operation }) => operation.id),
      built: built.has(name),
      reason: built.has(name) ? undefined : whyUnbuilt(makers),
    });
  }
  return types;
}

function whyUnbuilt(makers: readonly Method[]): string {
  const stuck = makers.find(({ obstacle, successes }) => obstacle && successes === 0);
  if (stuck) return `${stuck.operation.id}: ${stuck.obstacle}`;
  if (makers.length === 0) return 'nothing that is exported is known to make one';
  return `${makers[0]!.operation.id} never gave one`;
}

/** The classes that the parameters name, inside arrays, unions and options too. */
function classesTakenBy(method: Method, named: Readonly<Record<string, Type>>): string[] {
  const types = new Set(
    parametersOf(method).map(({ declared, used }) => (declared.kind === 'unknown' ? used : declared)),
  );
  const names = new Set<string>();
  for (const type of types) {
    if (type.kind === 'instance') names.add(type.name);
    else if (type.kind === 'named') types.add(named[type.name] ?? UNKNOWN);
    else if (type.kind === 'object') for (const field of type.fields) types.add(field.type);
    else if ('of' in type) for (const part of [type.of ?? []].flat()) types.add(part);
  }
  return [...names];
}
