import type { Scope, Slots } from '../probes/scope.js';
import { isObject, markerOf, proxies } from '../probes/values.js';
import { bytesCell, type Cell, elementsCell, entriesCell, propertiesCell, slotCell, timeCell } from './cells.js';

const { isArray } = Array;
const { isView } = ArrayBuffer;
const { apply, getOwnPropertyDescriptor, isExtensible, ownKeys } = Reflect;
const isAncestorOf = Object.prototype.isPrototypeOf;
const sourceOf = Function.prototype.toString;
const realm = globalThis;
const [Maps, Sets, Dates, Patterns, Buffers] = [Map, Set, Date, RegExp, ArrayBuffer];

/** The walk is breadth first, so what it leaves out past these limits is the inside of large tables. */
const MOST_VALUES = 200_000;
const MOST_BYTES = 1 << 20;

export interface Snapshot {
  readonly cells: readonly Cell[];
  readonly patterns: readonly RegExp[];
}

export function takeSnapshot(
  roots: readonly unknown[],
  scopes: readonly Scope[],
  foreign: ReadonlySet<unknown>,
): Snapshot {
  const cells: Cell[] = [];
  const patterns: RegExp[] = [];
  const found = new Sets<object>();
  const find = (value: unknown) => isObject(value) && found.add(value);
  const addSlots = (slots: Slots | undefined) => {
    for (let index = 0; slots && index < slots.size; index++) {
      try {
        find(slots.get(index));
        if (index < slots.writable) cells.push(slotCell(slots, index));
      } catch {
        // Its function returned before the declaration, so it can never hold anything.
      }
    }
  };
  for (const root of roots) [root, ...bindingsOf(root)].forEach(find);
  const classes = scopes.filter((scope) => typeof scope === 'function');
  for (const scope of scopes) if (typeof scope !== 'function') addSlots(scope);
  let values = 0;
  for (const object of found) {
    if (values > MOST_VALUES) break;
    try {
      if (proxies.has(object) || foreign.has(object) || isBuiltIn(object)) continue;
      if (isPattern(object)) patterns.push(object);
      for (const fieldsOf of classes) addSlots(fieldsOf(object));
      for (const cell of cellsOf(object)) {
        cells.push(cell);
        cell.held.forEach(find);
        values += cell.held.length;
      }
    } catch {
      // It only inherits from a built-in class, or is a namespace with a binding that is not ready.
    }
  }
  return { cells, patterns };
}

/** What an ES module exports. Its namespace has getters, but they are not the subject's and have no effects. */
function bindingsOf(root: unknown): unknown[] {
  if (!isObject(root) || proxies.has(root) || tagOf(root) !== 'Module') return [];
  return ownKeys(root).map((key) => {
    try {
      const getter = getOwnPropertyDescriptor(root, key)?.get;
      return getter && markerOf(getter) === undefined ? apply(getter, root, []) : undefined;
    } catch {
      // The binding is in a module that failed to load.
      return undefined;
    }
  });
}

function tagOf(object: object): unknown {
  return getOwnPropertyDescriptor(object, Symbol.toStringTag)?.value;
}

function cellsOf(object: object): Cell[] {
  if (isPattern(object)) return [];
  // Nothing can be added to a namespace, and what it exports has been found already.
  if (tagOf(object) === 'Module' && !isExtensible(object)) return [];
  if (isView(object)) return bytes(object.buffer, object.byteOffset, object.byteLength);
  if (inherits(object, Buffers)) return bytes(object, 0, object.byteLength);
  if (isArray(object)) return object.length > MOST_VALUES ? [] : [elementsCell(object) ?? propertiesCell(object)];
  const cells = [propertiesCell(object)];
  // The prototype of a subclass inherits from the built-in class without being an instance.
  if (getOwnPropertyDescriptor(object, 'constructor')) return cells;
  if (inherits(object, Maps)) cells.push(entriesCell(object, 'map'));
  else if (inherits(object, Sets)) cells.push(entriesCell(object, 'set'));
  else if (inherits(object, Dates)) cells.push(timeCell(object));
  return cells;
}

function isPattern(object: object): object is RegExp {
  return inherits(object, Patterns) && getOwnPropertyDescriptor(object, 'lastIndex') !== undefined;
}

function bytes(buffer: ArrayBufferLike, offset: number, length: number): Cell[] {
  return length > MOST_BYTES ? [] : [bytesCell(buffer, offset, length)];
}

function inherits<Instance>(object: object, type: { prototype: Instance }): object is Instance & object {
  return apply(isAncestorOf, type.prototype, [object]);
}

/** The global object, a native function or its prototype, or a namespace such as `Math` or `process`. */
function isBuiltIn(object: object): boolean {
  if (object === realm) return true;
  if (typeof object === 'function') return isNative(object);
  const tag = tagOf(object);
  if (typeof tag === 'string' && /^(Math|JSON|Reflect|Atomics|Intl|WebAssembly|console|process|global)$/.test(tag)) {
    return true;
  }
  const owner = getOwnPropertyDescriptor(object, 'constructor')?.value;
  return (
    typeof owner === 'function' && isNative(owner) && getOwnPropertyDescriptor(owner, 'prototype')?.value === object
  );
}

function isNative(fn: object): boolean {
  return (apply(sourceOf, fn, []) as string).endsWith('{ [native code] }');
}
