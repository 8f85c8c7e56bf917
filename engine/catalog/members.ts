import { type Holder, isClassSyntax, lookUp } from '../execute/exports.js';
import { type Key, keyName, keyOf } from '../model/operation.js';
import { type Type, UNKNOWN } from '../model/type.js';
import type { Method, RuntimeType } from './method.js';
import { isPrivateName, type MethodPool } from './method-pool.js';
import { fixedSignature } from './signature.js';

const MOST_FIELDS = 24;
const LISTENER: Type = { kind: 'function', parameters: [], returns: { kind: 'undefined' } };

/** Adds the methods and accessors along the prototype chain that starts at `prototype`. */
export function addInherited(pool: MethodPool, type: RuntimeType, prototype: object | null): void {
  const shadowed = new Set<PropertyKey>(['constructor']);
  const aliases = new Set<unknown>();
  for (let holder = prototype; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    const own = holdsSubjectCode(pool, holder);
    for (const property of Reflect.ownKeys(holder)) {
      if (shadowed.has(property)) continue;
      shadowed.add(property);
      const descriptor = Object.getOwnPropertyDescriptor(holder, property)!;
      if (!own || aliases.has(descriptor.value)) continue;
      if (typeof descriptor.value === 'function' && typeof property === 'string' && !isPrivateName(property)) {
        aliases.add(descriptor.value);
      }
      if (typeof descriptor.value === 'function' || !('value' in descriptor))
        addMember(pool, type, property, descriptor);
    }
  }
  if (prototype) addProtocols(pool, type, prototype as Holder);
}

/** Adds the public fields of `instance`, and the methods that it holds itself. */
export function addOwn(pool: MethodPool, type: RuntimeType, instance: Holder): void {
  for (const property of Reflect.ownKeys(instance).slice(0, 200)) {
    const descriptor = Object.getOwnPropertyDescriptor(instance, property);
    if (!descriptor || property === 'constructor' || /^\d+$/.test(String(property))) continue;
    // `Object.defineProperties` hides what it adds to a function, whether or not that is meant.
    const isAdded = typeof instance === 'function' && pool.probes.functionOf(descriptor.value ?? descriptor.get) >= 0;
    if (!descriptor.enumerable && !isAdded) continue;
    const isMethod = typeof descriptor.value === 'function' && pool.probes.functionOf(descriptor.value) >= 0;
    if (isMethod || !('value' in descriptor)) addMember(pool, type, property, descriptor);
    else if (typeof property === 'string' && typeof descriptor.value !== 'function')
      addField(pool, type, property, descriptor.value);
  }
}

/** Adds the operations that the language or Node gives to anything with the right methods. */
export function addProtocols(pool: MethodPool, type: RuntimeType, holder: Holder): void {
  const has = (property: PropertyKey) => typeof lookUp(holder, property) === 'function';
  const named = (name: string) => ({ id: `${type.name}#${name}`, owner: type.name });
  const base = { receiver: type, name: '', signature: fixedSignature(pool.context) };
  const iterating = (property: symbol) => {
    const live = lookUp(holder, property);
    return { ...base, live, pure: type.form !== 'iterator', aid: pool.probes.functionOf(live) < 0 };
  };
  if (has(Symbol.iterator)) {
    pool.add({ ...iterating(Symbol.iterator), operation: { kind: 'iterate', ...named('[Symbol.iterator]') } });
  } else if (has(Symbol.asyncIterator)) {
    const operation = { kind: 'iterate', async: true, ...named('[Symbol.asyncIterator]') } as const;
    pool.add({ ...iterating(Symbol.asyncIterator), operation, pure: false });
  }
  if (has('then')) pool.add({ ...base, operation: { kind: 'await', ...named('(await)') }, aid: true });
  if (has('on') && has('once') && has('emit')) {
    const emitted = pool.context.mined ? pool.knowledge.facts.events : [];
    const names = emitted.map((value): Type => ({ kind: 'literal', value }));
    const event: [string, Type] = ['event', { kind: 'union', of: [...names, { kind: 'string' }] }];
    const signature = fixedSignature(pool.context, event);
    pool.add({ ...base, operation: { kind: 'event', ...named('(event)') }, signature, aid: true });
    const listening = fixedSignature(pool.context, event, ['listener', LISTENER]);
    pool.add({ ...base, operation: { kind: 'method', key: 'on', ...named('on') }, signature: listening, aid: true });
  }
}

/** A function that a getter gives may need its `this`, as in `styles.rgb(1, 2, 3)`, so it is called as a method too. */
export function addCallThroughGetter(pool: MethodPool, { operation, receiver, fn }: Method, live: unknown): void {
  if (fn < 0 || (operation.kind !== 'get' && operation.kind !== 'read') || pool.probes.functionOf(live) < 0) return;
  const id = `${operation.id}()`;
  if (pool.get(id) || isClassSyntax(live)) return;
  const call =
    operation.kind === 'get'
      ? ({ ...operation, kind: 'method', id } as const)
      : ({ ...operation, kind: 'call', id } as const);
  pool.add({ operation: call, name: '', live, receiver });
}

/** Whether `prototype` was written in the subject, not in a dependency or the platform. */
export function holdsSubjectCode(pool: MethodPool, prototype: object): boolean {
  return Reflect.ownKeys(prototype).some((property) => {
    const { value, get } = Object.getOwnPropertyDescriptor(prototype, property)!;
    const live = value ?? get;
    return typeof live === 'function' && pool.probes.functionOf(live) >= 0;
  });
}

function addMember(
  pool: MethodPool,
  type: RuntimeType,
  property: string | symbol,
  descriptor: PropertyDescriptor,
): void {
  const key = keyOf(property);
  if (key === undefined || property === Symbol.iterator || property === Symbol.asyncIterator) return;
  const name = keyName(key);
  const file = pool.knowledge.targets[pool.probes.functionOf(descriptor.value ?? descriptor.get)]?.file;
  const declaration = pool.knowledge.declarationOf(['method', 'property'], type.lineage, [name], file);
  // A build that shortens private names leaves them out of its declarations.
  const mangled = !declaration && name.length <= 2 && pool.knowledge.describes(type.name);
  if (isPrivateName(name) || mangled || isClassSyntax(descriptor.value)) return;
  const named = { key, id: `${type.name}#${name}`, owner: type.name };
  const base = { name, receiver: type };
  if ('value' in descriptor) {
    const own = declaration?.kind === 'property' && !declaration.internal ? undefined : declaration;
    pool.add({ ...base, operation: { kind: 'method', ...named }, live: descriptor.value, declaration: own });
    return;
  }
  if (declaration?.internal) return;
  // A model's library makes accessors for its fields, which hold nothing of the subject's.
  const aid = pool.probes.functionOf(descriptor.get ?? descriptor.set) < 0;
  if (descriptor.get) {
    const signature = fixedSignature(pool.context);
    pool.add({ ...base, operation: { kind: 'get', ...named }, live: descriptor.get, declaration, signature, aid });
  }
  if (descriptor.set) {
    const declared = declaration?.overloads[0]?.returns ?? UNKNOWN;
    const signature = declared.kind === 'unknown' ? undefined : fixedSignature(pool.context, [name, declared]);
    pool.add({ ...base, operation: setter(type, key), live: descriptor.set, signature, pure: false, aid });
  }
}

function addField(pool: MethodPool, type: RuntimeType, name: string, value: unknown): void {
  const declaration = pool.knowledge.declarationOf(['property'], type.lineage, [name]);
  if (isPrivateName(name) || declaration?.internal || (!declaration && pool.knowledge.describes(type.name))) return;
  if (type.methods.filter(({ operation, fn }) => operation.kind === 'get' && fn < 0).length >= MOST_FIELDS) return;
  const base = { name: '', receiver: type, aid: true };
  const operation = { kind: 'get', key: name, id: `${type.name}#${name}`, owner: type.name } as const;
  pool.add({ ...base, operation, declaration, signature: fixedSignature(pool.context), pure: true });

  // A field that methods read and none writes is a setting. Writing any other would break the object's invariants.
  const effects = type.methods.flatMap(({ facts }) => facts?.effects ?? []);
  const isSetting =
    effects.some(({ reads }) => reads.includes(name)) && !effects.some(({ writes }) => writes.includes(name));
  const kind = typeof value;
  if (!isSetting || declaration?.overloads[0]?.parameters.length === 0) return;
  if (kind !== 'boolean' && kind !== 'number' && kind !== 'string') return;
  const signature = fixedSignature(pool.context, [name, { kind }]);
  pool.add({ ...base, operation: setter(type, name), signature, pure: false, oddness: 3 });
}

function setter(type: RuntimeType, key: Key) {
  return { kind: 'set', key, id: `${type.name}#${keyName(key)}=`, owner: type.name } as const;
}
