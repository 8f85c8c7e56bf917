import { isPlainObject } from '../execute/exports.js';
import { type BuiltinName, type Type, UNKNOWN } from '../model/type.js';
import { isNode, type Value } from '../model/value.js';

/** The coarse sort of a value: `number`, `array`, `Date`, `instance`. It is what a slot keeps its statistics by. */
export type Kind = Exclude<Type['kind'], 'unknown' | 'literal' | 'union' | 'tuple' | 'builtin' | 'named'> | BuiltinName;

/** The kind of a value that is written out. References and exports have the kind of what they stand for. */
export function kindOfValue(value: Value): Kind | undefined {
  if (!isNode(value)) return value === null ? 'null' : (typeof value as Kind);
  switch (value.kind) {
    case 'ref':
    case 'export':
      return undefined;
    case 'array':
    case 'object':
    case 'symbol':
      return value.kind;
    case 'callback':
    case 'done':
      return 'function';
    case 'bytes':
    case 'web':
      return value.type;
    case 'stream':
      return value.writable ? 'Writable' : 'Readable';
    case 'iterator':
      return value.async ? 'AsyncIterable' : 'Iterable';
    default:
      return NODE_KINDS[value.kind];
  }
}

const NODE_KINDS = {
  map: 'Map',
  set: 'Set',
  date: 'Date',
  regexp: 'RegExp',
  error: 'Error',
  promise: 'Promise',
  url: 'URL',
  signal: 'AbortSignal',
  emitter: 'EventEmitter',
  file: 'Path',
} as const;

export function kindOfLive(live: unknown): Kind {
  if (typeof live !== 'object') return typeof live as Kind;
  if (live === null) return 'null';
  if (Array.isArray(live)) return 'array';
  return isPlainObject(live) ? 'object' : 'instance';
}

export function kindOfType(type: Type): Kind | undefined {
  switch (type.kind) {
    case 'literal':
      return kindOfValue(type.value);
    case 'tuple':
      return 'array';
    case 'builtin':
      return type.name;
    case 'unknown':
    case 'union':
    case 'named':
      return undefined;
    default:
      return type.kind;
  }
}

/** The most general type of a kind. */
export function typeOfKind(kind: Exclude<Kind, 'instance'>): Type {
  switch (kind) {
    case 'array':
      return { kind, of: UNKNOWN };
    case 'object':
      return { kind, fields: [] };
    case 'function':
      return { kind, parameters: [], returns: UNKNOWN };
    case 'number':
    case 'string':
    case 'boolean':
    case 'bigint':
    case 'symbol':
    case 'null':
    case 'undefined':
      return { kind };
    default:
      return { kind: 'builtin', name: kind };
  }
}

/** What programmers usually mean by a parameter's name. */
export function kindOfName(name: string): Exclude<Kind, 'instance'> | undefined {
  const last = name.replace(/^.*?([A-Z]?[a-z]+)[\d_]*$/, '$1').toLowerCase();
  return NAME_HINTS.find(([pattern]) => pattern.test(last))?.[1];
}

const NAME_HINTS = [
  [/^(cb|callback|fn|func|function|handler|listener|predicate|comparator|cmp|iteratee|mapper|reducer)$/, 'function'],
  [/^(opts?|options?|config|settings|params|obj|object|props|attributes|attrs)$/, 'object'],
  [/^(n|i|idx|index|count|len|length|size|num|number|start|end|offset|pos|limit|min|max|ms|depth|width)$/, 'number'],
  [/^(str|string|text|name|key|message|msg|prefix|suffix|sep|separator|word|pattern|format|description)$/, 'string'],
  [/^(arr|array|list|items|values|args|argv|elements|xs)$/, 'array'],
  [/^(date)$/, 'Date'],
  [/^(err|error)$/, 'Error'],
] as const;

/** Whether `value` would make for a long loop or a large allocation, were it taken as a count. */
export function isHuge(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > 2000;
}

/** Whether a parameter of this name takes settings rather than the data to work on. */
export const namesOptions = (name: string): boolean => /(opt(ion)?|conf(ig)?|setting)s?$/i.test(name);
