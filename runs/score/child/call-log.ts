import { types } from 'node:util';
import { encode } from '../../../engine/model/codec.js';
import type { RecordedCall } from '../../../engine/model/recorded-call.js';
import type { CallTracer } from '../../../sandbox/instrument/trace-calls.js';
import { isObject } from '../../../sandbox/probes/values.js';
import { describeArguments, isData } from './describe-arguments.js';

const MOST_CALLS = 6000;
const MOST_CALLS_OF_A_FUNCTION = 1200;

/** Writes down the calls that enter the subject from outside, and which of them gave each object. */
export class CallLog implements CallTracer<RecordedCall> {
  inside = 0;
  private readonly calls: RecordedCall[] = [];
  private readonly origins = new WeakMap<object, number>();
  private readonly counts = new Map<number, number>();
  /** The calls that depend on no other, by their text. */
  private readonly alone = new Set<string>();
  /** The functions that give objects with a state. Each call of one starts a history of its own. */
  private readonly givers = new Set<number>();
  private count = 0;

  constructor(
    private readonly root: string,
    private readonly isOn: boolean,
  ) {}

  /** The calls since the last time. */
  take(): RecordedCall[] {
    return this.calls.splice(0);
  }

  enter(fn: number, self: unknown, live: ArrayLike<unknown>, constructs?: { name: string }): RecordedCall | 1 {
    this.inside = 1;
    const count = this.counts.get(fn) ?? 0;
    if (!this.isOn || this.count >= MOST_CALLS || count >= MOST_CALLS_OF_A_FUNCTION) return 1;
    const args = describeArguments(Array.from(live), this.origins, this.root);
    if (!args) return 1;
    const receiver = isObject(self) && !constructs ? this.origins.get(self) : undefined;
    if (receiver === undefined && !this.givers.has(fn)) {
      const text = encode([fn, args]);
      if (this.alone.has(text)) return 1;
      this.alone.add(text);
    }
    const call = { id: this.count++, fn, constructs: constructs && String(constructs.name), receiver, args };
    this.counts.set(fn, count + 1);
    this.calls.push(call);
    if (constructs) this.gave(call, self);
    return call;
  }

  gave<T>(call: RecordedCall | 1, result: T): T {
    if (call === 1 || !isObject(result) || types.isPromise(result) || this.origins.has(result) || isData(result))
      return result;
    this.origins.set(result, call.id);
    this.givers.add(call.fn);
    return result;
  }

  pause<T>(value: T, was: number): T {
    this.inside = was;
    return value;
  }

  resume<T>(value: T): T {
    this.inside = 1;
    return value;
  }
}
