import type { ExportPath, Key } from './operation.js';

/**
 * An input or an expected result, as plain data. Primitives stand for themselves. The comment on each
 * node gives the JavaScript that it stands for: the executor builds exactly what the printers write.
 */
export type Value = Primitive | Node;

export type Primitive = string | number | boolean | bigint | null | undefined;

export type Entry = readonly [Key, Value];

export type Node =
  /** The result of an earlier statement. */
  | { readonly kind: 'ref'; readonly index: number }
  /** Something that the subject exports, such as a class or an enum member. `or` names further flags of that enum: `A.x | A.y`. */
  | { readonly kind: 'export'; readonly of: ExportPath; readonly or?: readonly string[] }
  /** `Symbol.for(name)` */
  | { readonly kind: 'symbol'; readonly name: string }
  | { readonly kind: 'array'; readonly items: readonly Value[] }
  /** An object literal whose keys are all own ones, `__proto__` too. A bare one has no prototype. */
  | { readonly kind: 'object'; readonly entries: readonly Entry[]; readonly bare?: true }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [Value, Value])[] }
  | { readonly kind: 'set'; readonly items: readonly Value[] }
  /** `new Date(time)`, invalid where `time` is NaN. */
  | { readonly kind: 'date'; readonly time: number }
  | { readonly kind: 'regexp'; readonly source: string; readonly flags: string }
  /** `Buffer.from(items)`, `new Uint8Array(items)` and the like; `new Uint8Array(items).buffer` for ArrayBuffer. */
  | { readonly kind: 'bytes'; readonly type: BytesType; readonly items: readonly number[] }
  /** `entries` are further properties, such as a `code`. */
  | {
      readonly kind: 'error';
      readonly type: 'Error' | 'TypeError' | 'RangeError';
      readonly message: string;
      readonly entries?: readonly Entry[];
    }
  /** `Promise.resolve(value)` */
  | { readonly kind: 'promise'; readonly value: Value }
  | { readonly kind: 'url'; readonly href: string }
  /** `new Headers(...items)` and the like. */
  | { readonly kind: 'web'; readonly type: WebType; readonly items: readonly Value[] }
  /** `AbortSignal.abort()` or `new AbortController().signal` */
  | { readonly kind: 'signal'; readonly aborted: boolean }
  /** `new EventEmitter()`. With `events`, it emits each with its value in the next turn, and `entries` are its members. */
  | { readonly kind: 'emitter'; readonly entries?: readonly Entry[]; readonly events?: readonly Entry[] }
  /** `Readable.from(items)`, or `new PassThrough()` where `writable`. */
  | { readonly kind: 'stream'; readonly items: readonly Value[]; readonly writable?: true }
  /** `(function* () { yield* items; })()`, or its async twin. */
  | { readonly kind: 'iterator'; readonly items: readonly Value[]; readonly async?: true }
  /** The path of `name` inside the test's own temporary folder. With `content`, the file is written first. */
  | { readonly kind: 'file'; readonly name: string; readonly content?: string }
  | Callback
  /**
   * A Node-style callback that settles the statement: with it, the statement's result is the callback's
   * second argument, or it throws the first. Only ever the last argument of a call.
   */
  | { readonly kind: 'done' };

export const BYTES_TYPES = [
  'Buffer',
  'ArrayBuffer',
  'DataView',
  'Int8Array',
  'Uint8Array',
  'Uint8ClampedArray',
  'Int16Array',
  'Uint16Array',
  'Int32Array',
  'Uint32Array',
  'Float32Array',
  'Float64Array',
  'BigInt64Array',
  'BigUint64Array',
] as const;
export type BytesType = (typeof BYTES_TYPES)[number];

export const WEB_TYPES = ['Blob', 'Headers', 'Request', 'Response', 'URLSearchParams'] as const;
export type WebType = (typeof WEB_TYPES)[number];

/** An arrow function. As the value of a `value` statement, it also records the arguments of its calls. */
export interface Callback {
  readonly kind: 'callback';
  readonly body: CallbackBody;
  readonly async?: true;
}

export type CallbackBody =
  /** `() => value`; `() => {}` for undefined. */
  | { readonly does: 'return'; readonly value: Value }
  /** `() => { throw new Error(message); }` */
  | { readonly does: 'throw'; readonly message: string }
  /** `(a, b) => b`, for the argument at `position`. */
  | { readonly does: 'echo'; readonly position: number }
  /** `(...args) => args`, cut to the first `count`: `(a, b) => [a, b]`. */
  | { readonly does: 'collect'; readonly count: number }
  /** `(a, b) => a - b` and the like. */
  | { readonly does: 'combine'; readonly operator: '+' | '-' | '<' | '>' | '===' }
  /** `(a) => a > operand` and the like. */
  | { readonly does: 'apply'; readonly operator: '+' | '*' | '<' | '>' | '==='; readonly operand: Primitive }
  /** `(...args) => args.at(-1)(...values)`: calls its last argument back. */
  | { readonly does: 'reply'; readonly values: readonly Value[] }
  /** `class {}`, for the code to extend. */
  | { readonly does: 'construct' }
  /** A double: a mock function that gives its answers in turn, and the last one ever after. */
  | { readonly does: 'answer'; readonly answers: readonly Answer[] };

export const WAYS_TO_ANSWER = ['return', 'resolve', 'reject', 'throw', 'this', 'reply'] as const;

/** What a double does for one call. `this` takes no value, and `reply` passes any number to the argument `at`. */
export interface Answer {
  readonly how: (typeof WAYS_TO_ANSWER)[number];
  readonly values: readonly Value[];
  readonly at?: number;
}

export function isNode(value: Value): value is Node {
  return typeof value === 'object' && value !== null;
}

/** The values directly inside `value`. */
export function childrenOf(value: Value): readonly Value[] {
  if (!isNode(value)) return NONE;
  switch (value.kind) {
    case 'array':
    case 'set':
    case 'stream':
    case 'iterator':
    case 'web':
      return value.items;
    case 'object':
      return value.entries.map((entry) => entry[1]);
    case 'map':
      return value.entries.flat();
    case 'promise':
      return [value.value];
    case 'error':
      return value.entries?.map((entry) => entry[1]) ?? NONE;
    case 'emitter':
      return [...(value.entries ?? []), ...(value.events ?? [])].map((entry) => entry[1]);
    case 'callback':
      if (value.body.does === 'answer') return value.body.answers.flatMap(({ values }) => values);
      if (value.body.does === 'return') return [value.body.value];
      return value.body.does === 'reply' ? value.body.values : NONE;
    default:
      return NONE;
  }
}

/** `value` with `children` in place of those that `childrenOf` lists. */
export function withChildren(value: Node, children: readonly Value[]): Node {
  let taken = 0;
  const refilled = (entries: readonly Entry[] = []) => entries.map(([key]): Entry => [key, children[taken++]]);
  switch (value.kind) {
    case 'array':
    case 'set':
    case 'stream':
    case 'iterator':
    case 'web':
      return { ...value, items: children };
    case 'object':
      return { ...value, entries: refilled(value.entries) };
    case 'error':
      return value.entries ? { ...value, entries: refilled(value.entries) } : value;
    case 'emitter':
      return value.events ? { ...value, entries: refilled(value.entries), events: refilled(value.events) } : value;
    case 'map':
      return { kind: 'map', entries: value.entries.map((_, i) => [children[2 * i], children[2 * i + 1]]) };
    case 'promise':
      return { kind: 'promise', value: children[0] };
    case 'callback':
      if (value.body.does === 'answer') {
        const answers = value.body.answers.map((one) => ({ ...one, values: one.values.map(() => children[taken++]) }));
        return { ...value, body: { does: 'answer', answers } };
      }
      if (value.body.does === 'return') return { ...value, body: { does: 'return', value: children[0] } };
      return value.body.does === 'reply' ? { ...value, body: { does: 'reply', values: children } } : value;
    default:
      return value;
  }
}

/** Rewrites `value` from the leaves up. Parts that `change` leaves alone are shared with the original. */
export function rewrite(value: Value, change: (value: Value) => Value): Value {
  if (!isNode(value)) return change(value);
  const children = childrenOf(value);
  let changed: Value[] | undefined;
  for (let i = 0; i < children.length; i++) {
    const child = rewrite(children[i], change);
    if (Object.is(child, children[i])) continue;
    changed ??= children.slice();
    changed[i] = child;
  }
  return change(changed ? withChildren(value, changed) : value);
}

/** Calls `visit` on `value` and on everything inside it. */
export function walk(value: Value, visit: (value: Value) => void): void {
  visit(value);
  if (isNode(value)) for (const child of childrenOf(value)) walk(child, visit);
}

const NONE: readonly Value[] = [];
