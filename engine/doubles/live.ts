import { buildEmitter, give } from '../execute/answers.js';
import { inputError } from '../execute/callbacks.js';
import { isNode, type Value } from '../model/value.js';
import type { World } from '../world.js';
import { callbackParameters } from './callback-parameters.js';
import { eventPayload, formAskedBy, plainValue } from './guesses.js';
import { newSketch, type Sketch, type SketchedCall } from './sketch.js';

/** What libraries ask of any value in order to tell its type. */
const PROBES =
  /^(then|catch|finally|toJSON|toBSON|constructor|prototype|inspect|nodeType|asymmetricMatch|getHttpServer|_bsontype|[_$]{2}.*|\$.*)$/;
const LISTENS = /^(on|once|addListener)$/;
const MOST_CALLS = 12;
/** In one run. Code that walks a structure to its end would otherwise never get there. */
const MOST_VALUES = 200;

/** Gives the code live values for sketches, and notes on each sketch what the code does with it. */
export class LiveSketches {
  private readonly lives = new Map<Sketch, unknown>();

  constructor(
    private readonly world: World,
    private readonly build: (value: Value) => unknown,
    private readonly id: Value,
  ) {}

  of(sketch: Sketch): unknown {
    if (!this.lives.has(sketch)) this.lives.set(sketch, this.make(sketch));
    return this.lives.get(sketch);
  }

  /** Answers a call of the function that `sketch` stands for. */
  call(sketch: Sketch, self: unknown, args: unknown[]): unknown {
    sketch.form = 'function';
    const { calls } = sketch;
    if (sketch.called++ === calls.length && calls.length < MOST_CALLS) calls.push(newCall(sketch, args));
    const { how = 'return', at, values } = calls[Math.min(sketch.called, calls.length) - 1]!;
    const answer = { how, at, values: values.map((_, index) => index) };
    return give(answer, (index) => values[index as number] && this.of(values[index as number]!), self, args);
  }

  /** What `JSON.parse` gives for a new answer. Undefined if `text` is none. */
  parse(text: unknown): unknown {
    const isIt = ([sketch, live]: [Sketch, unknown]) =>
      sketch.isNew && (live === text || (sketch.form === 'text' && plainValue(sketch, this.id) === text));
    const [sketch] = [...this.lives].findLast(isIt) ?? [];
    if (!sketch) return undefined;
    sketch.form = 'json';
    sketch.settled ??= newSketch('data', 'settled');
    return this.of(sketch.settled);
  }

  private make(sketch: Sketch): unknown {
    const { form, value, fields, events, items } = sketch;
    const all = (parts: Map<string, Sketch>) => [...parts].map(([key, part]) => [key, this.of(part)] as const);
    if (form === 'fixed') return this.build(value);
    if (form === 'array') return items.map((item) => this.of(item));
    if (form === 'function') {
      const lives = this;
      return function (this: unknown, ...args: unknown[]) {
        return lives.call(sketch, this, args);
      };
    }
    if (sketch.isNew && this.lives.size > MOST_VALUES) sketch.form = 'fixed';
    if (sketch.isNew) return sketch.form === 'fixed' ? undefined : this.open(sketch);
    const members = Object.fromEntries(all(fields));
    const error = isNode(value) && value.kind === 'error' ? new Error(value.message) : undefined;
    const base =
      form === 'emitter'
        ? buildEmitter(this.world, members, Object.fromEntries(all(events)))
        : Object.assign(error ?? {}, members);
    const live = new Proxy(base as object, {
      get: (target, key) =>
        key in target || typeof key !== 'string' || !sketch.grows ? Reflect.get(target, key) : this.member(sketch, key),
    });
    return error ? inputError(live as Error) : live;
  }

  /** A value of which nothing is known yet. Only a member can be called. */
  private open(sketch: Sketch): unknown {
    const isPromised = sketch.role === 'result' && sketch.mayWait;
    const written: Record<PropertyKey, unknown> = Object.create(null);
    const live: object = new Proxy(sketch.role === 'member' ? Object.bind(null) : {}, {
      construct: (_, __, type) => Reflect.construct(Object, [], type),
      apply: (_, self, args) => this.call(sketch, self, args),
      has: (_, key) => typeof key === 'string' && !PROBES.test(key),
      set: (_, key, value) => Reflect.set(written, key, value),
      getPrototypeOf: () => (isPromised ? Promise.prototype : Object.prototype),
      get: (_, key) => {
        if (key in written) return written[key];
        if (key === 'prototype' && sketch.role === 'member' && /^[A-Z]/.test(sketch.name)) {
          sketch.form = 'class';
          return {};
        }
        if (isPromised && (key === 'then' || key === 'catch' || key === 'finally')) {
          sketch.settled ??= newSketch(sketch.name, 'settled', { asked: sketch.asked });
          const promise = Promise.resolve(this.of(sketch.settled));
          return promise[key].bind(promise);
        }
        if (typeof key === 'string' && LISTENS.test(key)) return this.listening(sketch, live);
        return this.ofOpen(sketch, key);
      },
    });
    return live;
  }

  private ofOpen(sketch: Sketch, key: string | symbol): unknown {
    if (key === Symbol.toPrimitive) {
      return (hint: string) => {
        if (sketch.form === 'open' && hint !== 'default') sketch.form = hint === 'number' ? 'number' : 'text';
        const plain = plainValue(sketch, this.id);
        return isNode(plain) ? this.turnedTo(sketch, 'text') : plain;
      };
    }
    if (sketch.form === 'open' || sketch.isNew) sketch.form = formAskedBy(sketch, key);
    if (sketch.form === 'array' || sketch.form === 'stream') {
      if (sketch.items.length === 0) sketch.items.push(newSketch(sketch.name, 'settled', { asked: sketch.asked }));
      const items = sketch.items.map((item) => this.of(item));
      if (key !== Symbol.asyncIterator) return boundMember(items, key);
      return async function* () {
        yield* items;
      };
    }
    if (/^(text|json|number|date)$/.test(sketch.form)) return boundMember(this.build(plainValue(sketch, this.id)), key);
    if (typeof key !== 'string') return undefined;
    return key in Object.prototype ? Reflect.get({}, key) : this.member(sketch, key);
  }

  private turnedTo(sketch: Sketch, form: Sketch['form']): Value {
    if (sketch.form === 'open') sketch.form = form;
    return plainValue({ ...sketch, form }, this.id);
  }

  private member(sketch: Sketch, key: string): unknown {
    if (PROBES.test(key) && !/^\$[a-z]/.test(key)) return undefined;
    // The code wants a text or a list here, and no collaborator.
    if (sketch.role === 'input' && isBuiltInMember(key)) return undefined;
    if (!sketch.fields.has(key))
      sketch.fields.set(key, newSketch(key, 'member', { mayWait: !key.endsWith('Sync'), asked: sketch.asked }));
    return this.of(sketch.fields.get(key)!);
  }

  /** `on`, for an emitter that is yet to be told its events. They come in the next run. */
  private listening(sketch: Sketch, live: object): unknown {
    sketch.form = 'emitter';
    return (name: unknown) => {
      if (typeof name === 'string' && !sketch.events.has(name)) {
        const payload = eventPayload(sketch.name, name);
        if (payload) sketch.events.set(name, newSketch(name, 'settled', { form: 'fixed', value: payload[0] }));
      }
      return live;
    };
  }
}

const isBuiltInMember = (key: string): boolean =>
  !/^(find|search|filter|push|keys|link)$/.test(key) &&
  [String, Number, Array].some(({ prototype }) => key in prototype);

function boundMember(holder: unknown, key: PropertyKey): unknown {
  const member = Object(holder)[key];
  return typeof member === 'function' ? member.bind(holder) : member;
}

/** A function that is given a callback answers through it. A class, such as an entity's, is none. */
function newCall({ name, mayWait }: Sketch, asked: readonly unknown[]): SketchedCall {
  const at = name === 'then' ? 0 : asked.length - 1;
  const callback = asked[at];
  if (typeof callback !== 'function' || /^[A-Z]/.test(callback.name) || LISTENS.test(name))
    return { values: [newSketch(name, 'result', { mayWait, asked })] };
  const values = callbackParameters(callback).map((parameter) =>
    parameter === undefined
      ? newSketch('error', 'settled', { form: 'fixed', value: null })
      : newSketch(parameter || name, 'settled', { asked }),
  );
  return { how: 'reply', at, values };
}
