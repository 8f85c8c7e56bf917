import { isDouble } from '../model/double.js';
import { propertyKey, siblingOf } from '../model/operation.js';
import type { Callback, Entry, Node, Value } from '../model/value.js';
import type { Instance, World } from '../world.js';
import { buildDouble, buildEmitter } from './answers.js';
import { buildCallback, inputError } from './callbacks.js';
import { exportAt, type Holder } from './exports.js';

/** Thrown for a value that this realm cannot make. */
export const UNBUILDABLE = Symbol('unbuildable');

const ERRORS = { Error, TypeError, RangeError };

/** Makes the live values of one execution. */
export class Builder {
  /** Settled by the `done` callback that was built last. */
  done: Promise<unknown> | undefined;
  /** The errors that the code has passed to doubles, as to `next`. */
  readonly passedOn: Error[] = [];
  /** The doubles that have been called. */
  readonly called: Callback[] = [];
  /** May give a live value to stand for a node. */
  substitute: ((node: Node) => unknown) | undefined;

  constructor(
    private readonly world: World,
    private readonly instance: Instance,
    private readonly results: readonly unknown[],
  ) {}

  build(value: Value): unknown {
    return typeof value === 'object' && value !== null ? (this.substitute?.(value) ?? this.node(value)) : value;
  }

  all(values: readonly Value[]): unknown[] {
    const built: unknown[] = [];
    for (let i = 0; i < values.length; i++) built.push(this.build(values[i]));
    return built;
  }

  callback(callback: Callback, calls?: unknown[][]): unknown {
    const build = (value: Value) => this.build(value);
    const substitute = this.substitute?.(callback);
    if (substitute || !isDouble(callback)) return substitute ?? buildCallback(callback, build, calls);
    const onCall = (first: unknown) => {
      if (!this.called.includes(callback)) this.called.push(callback);
      if (first instanceof Error) this.passedOn.push(first);
    };
    return buildDouble(callback.body.answers, build, onCall, calls);
  }

  private node(node: Node): unknown {
    switch (node.kind) {
      case 'ref':
        return this.results[node.index];
      case 'array':
        return this.all(node.items);
      case 'object':
        return this.object(node);
      case 'callback':
        return this.callback(node);
      case 'export':
        return (node.or ?? []).reduce(
          (flags, name) => (flags as number) | (exportAt(this.instance, siblingOf(node.of, name)) as number),
          exportAt(this.instance, node.of),
        );
      case 'symbol':
        return Symbol.for(node.name);
      case 'map':
        return new Map(node.entries.map(([key, value]) => [this.build(key), this.build(value)]));
      case 'set':
        return new Set(this.all(node.items));
      case 'date':
        return new Date(node.time);
      case 'regexp':
        return new RegExp(node.source, node.flags);
      case 'bytes':
        if (node.type === 'Buffer') return this.platform<typeof Buffer>('buffer', 'Buffer').from(node.items);
        if (node.type === 'ArrayBuffer') return new Uint8Array(node.items).buffer;
        if (node.type === 'DataView') return new DataView(new Uint8Array(node.items).buffer);
        return construct(node.type, [node.type.startsWith('Big') ? node.items.map(BigInt) : node.items]);
      case 'web':
        return construct(node.type, this.all(node.items));
      case 'error':
        return inputError(Object.assign(new ERRORS[node.type](node.message), this.object(node)));
      case 'promise':
        return (async (value) => value)(this.build(node.value));
      case 'url':
        return new (this.platform<typeof URL>('url', 'URL'))(node.href);
      case 'signal':
        if (typeof AbortController === 'undefined') throw UNBUILDABLE;
        return node.aborted ? AbortSignal.abort() : new AbortController().signal;
      case 'emitter':
        if (node.events) return buildEmitter(this.world, this.object(node), this.object({ entries: node.events }));
        return new (this.platform<new () => unknown>('events', 'EventEmitter'))();
      case 'stream':
        if (node.writable) return new (this.platform<new () => unknown>('stream', 'PassThrough'))();
        return this.platform<{ from(items: unknown[]): unknown }>('stream', 'Readable').from(this.all(node.items));
      case 'iterator':
        return (node.async ? yieldLater : yieldNow)(this.all(node.items));
      case 'file':
        return this.world.file(node.name, node.content);
      case 'done':
        return this.doneCallback();
    }
  }

  private object(node: { readonly entries?: readonly Entry[]; readonly bare?: true }): Holder {
    const object: Holder = node.bare ? Object.create(null) : {};
    for (const [key, item] of node.entries ?? []) {
      const value = this.build(item);
      if (key !== '__proto__') object[propertyKey(key)] = value;
      else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
    }
    return object;
  }

  private doneCallback(): unknown {
    let callback: unknown;
    const settled = new Promise((resolve, reject) => {
      callback = (error: unknown, value: unknown) => (error ? reject(error) : resolve(value));
    });
    this.done = settled;
    return callback;
  }

  private platform<T>(module: string, name: string): T {
    const found = (this.world.builtin(module) as Holder | undefined)?.[name];
    if (found === undefined) throw UNBUILDABLE;
    return found as T;
  }
}

/** `new Name(...args)` for a global. */
function construct(name: string, args: unknown[]): unknown {
  try {
    return Reflect.construct(Reflect.get(globalThis, name), args);
  } catch {
    throw UNBUILDABLE;
  }
}

function* yieldNow(items: unknown[]): Generator<unknown> {
  yield* items;
}

async function* yieldLater(items: unknown[]): AsyncGenerator<unknown> {
  yield* items;
}
