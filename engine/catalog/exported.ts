import { type Holder, isObject, isPlainObject } from '../execute/exports.js';
import type { EntryModule } from '../model/entry.js';
import { type ExportPath, type Key, keyName, keyOf } from '../model/operation.js';
import type { Instance, Probes, World } from '../world.js';
import { isPrivateName } from './method-pool.js';

/** Something that a user of the package can reach by name. */
export interface Exported {
  readonly of: ExportPath;
  /** Its own name: `parse`, or the entry's for a main export that has none. */
  readonly name: string;
  /** The export that holds it, where that is more than the module's bag of exports. */
  readonly parent: Exported | undefined;
  readonly descriptor: PropertyDescriptor;
  /** Whether assigning to it is seen by the subject. */
  readonly assignable: boolean;
}

const DEEPEST = 3;
const MOST_EXPORTS = 5000;
const MOST_BORROWED = 8;
const FUNCTION_OWN = new Set<PropertyKey>(['length', 'name', 'prototype', 'arguments', 'caller', 'toString']);

/** Walks the exports breadth first, so that each object is listed once, by its shortest path. */
export function listExports(instance: Instance, { entries, probes, web }: World): Exported[] {
  const seen = new Set<unknown>();
  const found: Exported[] = [];
  const bags = new Set<Exported>();

  for (const entry of entries) {
    if (entry.config || entry.supplier || !instance.exports.has(entry.module)) continue;
    const value = instance.exports.get(entry.module);
    const queue: Exported[] = [];
    const visit = (item: Exported) => {
      const live: unknown = item.descriptor.value;
      if (isObject(live) && seen.has(live)) return;
      seen.add(live);
      queue.push(item);
    };
    const root = { of: { module: entry.module, path: [] }, parent: undefined, assignable: false };
    visit({ ...root, name: mainName(value, entry), descriptor: { value } });

    for (const item of queue) {
      const live: unknown = item.descriptor.value;
      const depth = item.of.path.length;
      const isBag = depth === 0 && (entry.format === 'module' || isPlainObject(live)) && !web.serviceOf(live);
      if (isBag) bags.add(item);
      else found.push(item);
      if (found.length >= MOST_EXPORTS || depth >= DEEPEST || !isObject(live) || web.serviceOf(live)) continue;
      if (!isBag && !holdsExports(live, probes, depth)) continue;

      for (const [key, descriptor] of membersOf(live, isBag, probes)) {
        const name = key === 'default' && depth === 0 ? mainName(descriptor.value, entry) : keyName(key);
        const of = { module: entry.module, path: [...item.of.path, key] };
        const assignable = (descriptor.writable === true && !isBag) || descriptor.set !== undefined;
        visit({ of, name, parent: bags.has(item) ? undefined : item, descriptor, assignable });
      }
    }
  }
  return found;
}

/** The classes that the suppliers export, each followed by its static functions. */
export function listSupplied(instance: Instance, entries: readonly EntryModule[], probes: Probes): Exported[] {
  const seen = new Set<unknown>();
  const functionsIn = (holder: Exported, parent?: Exported) =>
    membersOf(holder.descriptor.value, true, probes).flatMap(([key, descriptor]): Exported[] => {
      const of = { ...holder.of, path: [...holder.of.path, key] };
      const name = key === 'default' ? mainName(descriptor.value, holder) : keyName(key);
      return typeof descriptor.value === 'function' ? [{ ...holder, of, name, parent, descriptor }] : [];
    });
  const isNewClass = ({ name, descriptor: { value } }: Exported) =>
    typeof value === 'function' &&
    isObject(value.prototype) &&
    /^[A-Z]/.test(name) &&
    !seen.has(value) &&
    seen.add(value);
  return entries.flatMap((entry) => {
    const value = instance.exports.get(entry.module);
    if (!entry.supplier?.specifier || !isObject(value)) return [];
    const of = { module: entry.module, path: [] };
    const main = { of, name: mainName(value, entry), parent: undefined, descriptor: { value }, assignable: false };
    const classes = [main, ...functionsIn(main)].filter(isNewClass);
    return classes.flatMap((one) => [one, ...functionsIn(one, one).filter(({ name }) => /^[a-z]/.test(name))]);
  });
}

/** The enums of the files that are loaded for them. */
export function listEnums(instance: Instance, entries: readonly EntryModule[]): [live: unknown, of: ExportPath][] {
  return entries.flatMap(({ module, supplier }) => {
    const members = supplier && !supplier.specifier ? Object.entries(instance.exports.get(module) ?? {}) : [];
    return members.flatMap(([key, live]): [unknown, ExportPath][] =>
      isPlainObject(live) ? [[live, { module, path: [key] }]] : [],
    );
  });
}

function mainName(value: unknown, fallback: { readonly name: string }): string {
  const own = typeof value === 'function' ? Object.getOwnPropertyDescriptor(value, 'name')?.value : undefined;
  return typeof own === 'string' && /^(?!default$|exports$)[A-Za-z][\w$]+$/.test(own) ? own : fallback.name;
}

/** Whether `value` is a function of the subject's or a namespace, not just data. */
function holdsExports(value: Holder, probes: Probes, depth: number): boolean {
  if (typeof value === 'function') return depth === 0 || probes.functionOf(value) >= 0;
  if (!isPlainObject(value)) return false;
  const members = membersOf(value, true, probes).flatMap(([, { value: member }]) => (isObject(member) ? [member] : []));
  const functions = members.filter((member) => typeof member === 'function');
  // A dependency that is handed on whole has many functions, and none of them the subject's.
  if (depth > 0 && functions.length > MOST_BORROWED && functions.every((fn) => probes.functionOf(fn) < 0)) return false;
  return members.some((member) => !isData(member));
}

function isData(value: Holder): boolean {
  if (Array.isArray(value) || value instanceof RegExp) return true;
  return (
    isPlainObject(value) &&
    !Object.values(Object.getOwnPropertyDescriptors(value)).some((d) => typeof d.value === 'function')
  );
}

/** The public properties of `holder`, and for a class those that it inherits. Names come before `default`. */
function membersOf(holder: Holder, readGetters: boolean, probes: Probes): [Key, PropertyDescriptor][] {
  const members = new Map<PropertyKey, [Key, PropertyDescriptor]>();
  for (let level: unknown = holder; isObject(level); level = Object.getPrototypeOf(level)) {
    for (const property of Reflect.ownKeys(level)) {
      const key = keyOf(property);
      if (key === undefined || members.has(property) || property === Symbol.toStringTag) continue;
      // By an old convention, `fn` is the prototype of what a function makes.
      if (
        key === 'fn' &&
        typeof level === 'function' &&
        isPlainObject(Object.getOwnPropertyDescriptor(level, property)!.value)
      )
        continue;
      if (isPrivateName(keyName(key)) || (typeof level === 'function' && FUNCTION_OWN.has(property))) continue;
      const descriptor = Object.getOwnPropertyDescriptor(level, property)!;
      // Compilers re-export through getters.
      const reExport = descriptor.get && !descriptor.set && (readGetters || typeof holder !== 'function');
      members.set(property, [key, reExport ? readThrough(holder, property, descriptor) : descriptor]);
    }
    if (typeof level !== 'function' || probes.functionOf(Object.getPrototypeOf(level)) < 0) break;
  }
  const listed = [...members.values()];
  const isDefault = ([key]: [Key, unknown]) => key === 'default';
  return [...listed.filter((member) => !isDefault(member)), ...listed.filter(isDefault)];
}

function readThrough(holder: Holder, property: PropertyKey, descriptor: PropertyDescriptor): PropertyDescriptor {
  try {
    return { value: holder[property] };
  } catch {
    return descriptor;
  }
}
