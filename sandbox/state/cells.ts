import type { Slots } from '../probes/scope.js';

const { is, getPrototypeOf, getOwnPropertyNames, getOwnPropertySymbols, hasOwn } = Object;
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, setPrototypeOf, isExtensible, apply } =
  Reflect;
const Bytes = Uint8Array;
const { getTime, setTime } = Date.prototype;
const maps = { forEach: Map.prototype.forEach, clear: Map.prototype.clear, put: Map.prototype.set };
const sets = { forEach: Set.prototype.forEach, clear: Set.prototype.clear, put: Set.prototype.add };

/** A piece of module state, with a copy of how it was after loading. */
export interface Cell {
  /** The values that it held, which are state in turn. */
  readonly held: readonly unknown[];
  /** Puts it back, and says whether it had changed. */
  restore(): boolean;
}

export function slotCell(slots: Slots, index: number): Cell {
  const value = slots.get(index);
  return {
    held: [value],
    restore() {
      if (is(slots.get(index), value)) return false;
      slots.set(index, value);
      return true;
    },
  };
}

/** A function's `arguments` and `caller` are no state, and reading them walks the stack. */
function keysOf(object: object): (string | symbol)[] {
  const keys = ownKeys(object);
  return typeof object === 'function' ? keys.filter((key) => key !== 'arguments' && key !== 'caller') : keys;
}

/** Own properties, in their order, and the prototype. */
export function propertiesCell(object: object): Cell {
  const keys = keysOf(object);
  const descriptors = keys.map((key) => getOwnPropertyDescriptor(object, key)!);
  const prototype = getPrototypeOf(object);
  const isIntact = (index: number) => {
    const [now, then] = [getOwnPropertyDescriptor(object, keys[index]!), descriptors[index]!];
    return now !== undefined && is(now.value, then.value) && now.get === then.get && now.set === then.set;
  };
  const values = descriptors.map(({ value }) => value);
  const isData = descriptors.every((descriptor) => hasOwn(descriptor, 'value'));
  const names = getOwnPropertyNames(object);
  const symbols = getOwnPropertySymbols(object);
  /** Names are far faster to get than vm2's `ownKeys`. */
  const hasSameKeys = () => {
    const present = getOwnPropertyNames(object);
    if (present.length !== names.length || getPrototypeOf(object) !== prototype) return false;
    for (let index = 0; index < names.length; index++) if (present[index] !== names[index]) return false;
    const marks = getOwnPropertySymbols(object);
    if (marks.length !== symbols.length) return false;
    for (let index = 0; index < marks.length; index++) if (marks[index] !== symbols[index]) return false;
    return true;
  };
  /** Most state never changes, and plain reads show that far faster than descriptors do. */
  const hasSameValues = () => {
    try {
      for (let index = 0; index < keys.length; index++) {
        if (!is((object as Record<PropertyKey, unknown>)[keys[index]!], values[index])) return false;
      }
      return true;
    } catch {
      return false;
    }
  };
  return {
    held: [prototype, ...values],
    restore() {
      if (isData && hasSameKeys()) {
        if (hasSameValues()) return false;
        for (let index = 0; index < keys.length; index++)
          if (!isIntact(index)) defineProperty(object, keys[index]!, descriptors[index]!);
        return true;
      }
      const present = keysOf(object);
      let inOrder = 0;
      while (inOrder < keys.length && present[inOrder] === keys[inOrder]) inOrder++;
      let changed = inOrder < present.length;
      // What follows the first difference is made anew, as that is the only way to get the order back.
      if (isExtensible(object)) {
        for (let index = present.length - 1; index >= inOrder; index--) deleteProperty(object, present[index]!);
      }
      for (let index = 0; index < keys.length; index++) {
        if (isIntact(index)) continue;
        defineProperty(object, keys[index]!, descriptors[index]!);
        changed = true;
      }
      if (getPrototypeOf(object) === prototype) return changed;
      setPrototypeOf(object, prototype);
      return true;
    },
  };
}

/** An array of nothing but plain elements, which can be compared far faster than by its keys. */
export function elementsCell(array: unknown[]): Cell | undefined {
  const { length } = array;
  if (ownKeys(array).length !== length + 1) return undefined;
  const held: unknown[] = [];
  for (let index = 0; index < length; index++) {
    const descriptor = getOwnPropertyDescriptor(array, index);
    if (!descriptor?.writable) return undefined;
    held[index] = descriptor.value;
  }
  return {
    held,
    restore() {
      let changed = array.length !== length;
      if (changed) defineProperty(array, 'length', { value: length });
      for (let index = 0; index < length; index++) {
        if (is(array[index], held[index]) && (held[index] !== undefined || hasOwn(array, index))) continue;
        defineProperty(array, index, { value: held[index], writable: true, enumerable: true, configurable: true });
        changed = true;
      }
      return changed;
    },
  };
}

export function entriesCell(collection: object, kind: 'map' | 'set'): Cell {
  const { forEach, clear, put } = kind === 'map' ? maps : sets;
  const held: unknown[] = [];
  apply(forEach, collection, [(value: unknown, key: unknown) => held.push(key, value)]);
  let at = 0;
  let same = true;
  const compare = (value: unknown, key: unknown) => {
    same &&= is(key, held[at]) && is(value, held[at + 1]);
    at += 2;
  };
  return {
    held,
    restore() {
      at = 0;
      same = true;
      apply(forEach, collection, [compare]);
      if (same && at === held.length) return false;
      apply(clear, collection, []);
      for (let index = 0; index < held.length; index += 2) apply(put, collection, [held[index], held[index + 1]]);
      return true;
    },
  };
}

export function bytesCell(buffer: ArrayBufferLike, offset: number, length: number): Cell {
  const live = new Bytes(buffer, offset, length);
  const saved = live.slice();
  return {
    held: [],
    restore() {
      let at = 0;
      while (at < length && live[at] === saved[at]) at++;
      if (at === length) return false;
      if (live.length === length) live.set(saved);
      return true;
    },
  };
}

export function timeCell(date: Date): Cell {
  const time = apply(getTime, date, []);
  return {
    held: [],
    restore() {
      if (is(apply(getTime, date, []), time)) return false;
      apply(setTime, date, [time]);
      return true;
    },
  };
}
