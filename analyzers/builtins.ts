import { EventEmitter } from 'node:events';
import { type BuiltinName, type Type, UNKNOWN } from '../engine/model/type.js';
import { BYTES_TYPES, WEB_TYPES } from '../engine/model/value.js';
import { append } from './maps.js';

/** A type without its details: a primitive's name, `array`, `object`, `function`, a built-in's name, or `new Name`. */
export type Kind = string;

const PRIMITIVES = ['number', 'string', 'boolean', 'bigint', 'symbol', 'null', 'undefined'] as const;

/** The built-in that the engine can make for each name that a type may go by. */
const BUILTINS = new Map<string, BuiltinName>(
  Object.entries({
    ...Object.fromEntries([...BYTES_TYPES, ...WEB_TYPES].map((name) => [name, []])),
    AbortSignal: [],
    ArrayBuffer: ['ArrayBufferLike', 'SharedArrayBuffer'],
    AsyncIterable: ['AsyncIterableIterator', 'AsyncIterator', 'AsyncGenerator'],
    Date: [],
    Error: ['TypeError', 'RangeError', 'SyntaxError', 'ErrnoException'],
    EventEmitter: [],
    Iterable: ['IterableIterator', 'Iterator', 'Generator'],
    Map: ['ReadonlyMap', 'WeakMap'],
    Path: ['PathLike', 'PathOrFileDescriptor'],
    Promise: ['PromiseLike'],
    Readable: ['ReadableStream', 'ReadStream', 'Stream'],
    RegExp: [],
    Set: ['ReadonlySet', 'WeakSet'],
    Uint8Array: ['ArrayBufferView', 'TypedArray', 'BufferSource'],
    URL: [],
    Writable: ['WritableStream', 'WriteStream', 'Duplex', 'Transform', 'PassThrough'],
  } satisfies Partial<Record<BuiltinName, string[]>>).flatMap(([name, others]) =>
    [name, ...others].map((alias) => [alias, name as BuiltinName] as const),
  ),
);

export function builtinNamed(name: string): BuiltinName | undefined {
  return BUILTINS.get(name);
}

/** The kind that a global constructor's name, a `typeof` label or a JSDoc name stands for. */
export function kindNamed(name: string): Kind | undefined {
  const lower = name.toLowerCase();
  return [...PRIMITIVES, 'array', 'object', 'function'].includes(lower) ? lower : builtinNamed(name);
}

export function kindOf(type: Type): Kind | undefined {
  switch (type.kind) {
    case 'unknown':
    case 'union':
    case 'named':
      return undefined;
    case 'literal':
      return type.value === null ? 'null' : typeof type.value;
    case 'tuple':
      return 'array';
    case 'builtin':
      return type.name;
    case 'instance':
      return `new ${type.name}`;
    default:
      return type.kind;
  }
}

export function typeOfKind(kind: Kind | undefined): Type {
  if (kind === undefined) return UNKNOWN;
  if (kind === 'array') return { kind, of: UNKNOWN };
  if (kind === 'object') return { kind, fields: [] };
  if (kind === 'function') return { kind, parameters: [], returns: UNKNOWN };
  if (kind.startsWith('new ')) return { kind: 'instance', name: kind.slice(4) };
  const primitive = PRIMITIVES.find((name) => name === kind);
  return primitive ? { kind: primitive } : { kind: 'builtin', name: kind as BuiltinName };
}

/** The HTML methods of strings (`link`, `sub`, `bold`) are far more often a class's own. */
const LEGACY = /^(anchor|big|blink|bold|fixed|font\w+|italics|link|small|strike|sub|sup|compile)$/;

const OWNERS = new Map<string, Kind[]>();
for (const [kind, names] of Object.entries({
  string: methodsOf(String),
  array: methodsOf(Array),
  number: methodsOf(Number),
  function: methodsOf(Function),
  RegExp: methodsOf(RegExp),
  Date: methodsOf(Date),
  Map: methodsOf(Map),
  Set: ['add', 'has', 'delete', 'clear', 'forEach', 'keys', 'values', 'entries'],
  Promise: methodsOf(Promise),
  Buffer: [...methodsOf(Buffer).filter((name) => /^(read|write)[A-Z]|^(copy|swap\d+)$/.test(name)), 'subarray'],
  EventEmitter: methodsOf(EventEmitter),
  Readable: ['pipe', 'unpipe', 'read', 'pause', 'resume', 'setEncoding'],
  Writable: ['write', 'end', 'cork', 'uncork'],
  AbortSignal: ['throwIfAborted', 'addEventListener', 'removeEventListener'],
})) {
  for (const name of names) if (!isUniversal(name) && !LEGACY.test(name)) append(OWNERS, name, kind);
}

function methodsOf({ prototype }: { prototype: object }): string[] {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([, { value }]) => typeof value === 'function')
    .map(([name]) => name);
}

/** Whether every object has it, so that its use tells nothing. */
export function isUniversal(name: string): boolean {
  return name in Object.prototype || name === 'toJSON';
}

/** The kinds of built-in that have a method of this name. */
export function ownersOf(method: string): readonly Kind[] {
  return OWNERS.get(method) ?? [];
}

export function isBuiltinMethod(name: string): boolean {
  return OWNERS.has(name) || isUniversal(name);
}
