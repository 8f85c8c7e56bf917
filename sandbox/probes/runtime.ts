import { branchDistance } from './distance.js';
import { HintCollector } from './hints.js';
import type { Scope, Slots } from './scope.js';
import { isJunkOperand, isObject, mayBeEngineError, proxies } from './values.js';

const { apply } = Reflect;

/** The largest allowance. It keeps `fuel` a small integer on every platform. */
export const MOST_STEPS = 2 ** 30 - 1;
/** A module that makes closures in a loop must not fill the memory with their scopes. */
const MOST_SCOPES = 20_000;
const OUT_OF_STEPS = new Error('The subject used up its allowance of steps');

/**
 * `__fossick`. Instrumented code works on the fields directly, and calls a method only when there is
 * more to do than to count. The arrays are only `declare`d: V8 takes a field that is written once for a constant.
 */
export class Runtime {
  fuel = MOST_STEPS;
  last = -1;
  /** 1 while hints are collected. */
  listening = 0;
  /** Told of each method that is about to be called, while `listening`. */
  onMethod: ((holder: unknown, key: string) => void) | undefined = undefined;
  /** Collects scopes while modules load. */
  loading: Scope[] | undefined = undefined;
  exhausted = false;
  /** What `last` was when the steps ran out. */
  finalLast = -1;
  coercions = 0;
  touchedCount = 0;
  declare readonly counts: Uint32Array;
  declare readonly touched: Uint32Array;
  declare readonly wanted: Uint8Array;
  declare readonly distances: Float64Array;
  readonly collector: HintCollector = new HintCollector(this);
  readonly deliberate = new WeakSet<object>();

  constructor(targets: number) {
    this.counts = new Uint32Array(targets);
    this.touched = new Uint32Array(targets);
    this.wanted = new Uint8Array(targets);
    this.distances = new Float64Array(targets);
  }

  reset(allowance: number): void {
    const { touched, counts } = this;
    for (let index = this.touchedCount - 1; index >= 0; index--) counts[touched[index]!] = 0;
    this.touchedCount = this.coercions = 0;
    this.exhausted = false;
    this.last = -1;
    this.fuel = allowance;
    if (this.collector.hints) this.collector.listen(this.collector.hints);
  }

  exhaust(): never {
    if (!this.exhausted) this.finalLast = this.last;
    this.exhausted = true;
    this.fuel = -1;
    throw OUT_OF_STEPS;
  }

  decided(taken: number, other: number, operator: string, left: unknown, right: unknown): void {
    const { counts, distances } = this;
    if (this.wanted[other] !== 0 && counts[other] === 0) {
      const distance = branchDistance(operator, taken < other, left, right);
      if (counts[taken] === 1 || distance < distances[other]!) distances[other] = distance;
    }
    if (this.listening !== 0) this.collector.decided(other, taken < other, operator, left, right);
  }

  coerced(operand: unknown): void {
    if (isJunkOperand(operand)) this.coercions++;
  }

  missed(holder: unknown, key: unknown): void {
    this.collector.missed(holder, key, false);
  }

  calling(receiver: unknown, method: string): void {
    this.collector.reading(receiver, method, true);
    this.onMethod?.(receiver, method);
  }

  destructured(holder: unknown, keys: readonly string[]): void {
    for (const key of keys) this.collector.reading(holder, key, false);
  }

  typed(value: unknown, type: string): void {
    this.collector.typed(value, type);
  }

  asked(method: string, receiver: unknown, argument: unknown): void {
    this.collector.asked(method, receiver, argument);
  }

  made(error: unknown): unknown {
    if (isObject(error)) this.deliberate.add(error);
    return error;
  }

  /** An error of the engine's classes that the subject did not make is only being passed on. */
  thrown(error: unknown): unknown {
    return isObject(error) && error !== OUT_OF_STEPS && !mayBeEngineError(error) ? this.made(error) : error;
  }

  proxy(proxy: object): object {
    proxies.add(proxy);
    return proxy;
  }

  revocable(pair: { proxy?: unknown } | undefined): unknown {
    if (isObject(pair?.proxy)) proxies.add(pair.proxy);
    return pair;
  }

  /** Stands in for the method of `receiver.method?.()`. */
  bound(method: unknown, receiver: unknown): unknown {
    return typeof method === 'function' ? (...values: unknown[]) => apply(method, receiver, values) : method;
  }

  scope(...slots: SlotsArguments): void {
    this.collect(slotsOf(...slots));
  }

  privateFields(fieldsOf: (object: object) => SlotsArguments | false): void {
    this.collect((object) => {
      const fields = fieldsOf(object);
      return fields ? slotsOf(...fields) : undefined;
    });
  }

  private collect(scope: Scope): void {
    if (this.loading && this.loading.length < MOST_SCOPES) this.loading.push(scope);
  }
}

type SlotsArguments = Parameters<typeof slotsOf>;

function slotsOf(size: number, writable: number, get: Slots['get'], set: Slots['set']): Slots {
  return { size, writable, get, set };
}
