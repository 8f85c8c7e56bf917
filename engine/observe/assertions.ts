import type { Execution } from '../execute/execution.js';
import { exportAt, type Holder, isObject } from '../execute/exports.js';
import { settle, spread, UNSETTLED } from '../execute/waiting.js';
import { propertyKey } from '../model/operation.js';
import { type Access, type Assertion, type Expectation, type Observation, TOLERANCE } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import type { Instance, World } from '../world.js';
import { bytesOf, bytesTypeOf, enumerableKeys } from './snapshot.js';

/** Whether `assertion` would pass in a test that ran as `execution` did. */
export function holds(world: World, execution: Execution, { observation, expected }: Assertion): boolean {
  try {
    return meets(execution, observe(world, execution, observation), expected);
  } catch {
    return false;
  }
}

function observe(world: World, execution: Execution, { root, path }: Observation): unknown {
  let live = execution.results[root];
  for (const step of path)
    live = step.kind === 'calls' ? execution.recorded?.get(root) : access(world, live, step, execution.instance);
  return live;
}

export function access(world: World, live: unknown, step: Access, instance?: Instance): unknown {
  switch (step.kind) {
    case 'field':
      return (live as Holder)[typeof step.key === 'number' ? step.key : propertyKey(step.key)];
    case 'call':
      return ((live as Holder)[propertyKey(step.key)] as () => unknown).call(live);
    case 'keyed':
      return (live as Holder)[exportAt(instance!, step.of) as symbol];
    case 'slice':
      return (live as string).slice(step.start, step.end);
    case 'text': {
      const ticks: number[] = [];
      const text = settle(world, (live as Blob).text(), ticks);
      // A test would wait for ever for a body that needs its fake clock to move.
      if (ticks.length > 0) throw UNSETTLED;
      return text;
    }
    case 'spread':
      return spread(live);
    case 'fields':
      return { ...(live as Holder) };
    case 'content':
      return world.readFile(live as string);
    case 'calls':
      return undefined;
  }
}

function meets(execution: Execution, live: unknown, expected: Expectation): boolean {
  switch (expected.kind) {
    case 'equal':
      return equals(execution, live, expected.value);
    case 'close':
      return (
        typeof live === 'number' && Math.abs(live - expected.value) <= TOLERANCE * Math.max(1, Math.abs(expected.value))
      );
    case 'matches':
      return typeof live === 'string' && new RegExp(expected.source).test(live);
    case 'same':
      return live === execution.results[expected.index];
    case 'distinct':
      return live !== execution.results[expected.index];
    case 'instance': {
      const { of } = expected;
      return (
        live instanceof
        ((typeof of === 'string' ? Reflect.get(globalThis, of) : exportAt(execution.instance, of)) as () => void)
      );
    }
    case 'typeof':
      return typeof live === expected.type;
  }
}

/** Deep, strict equality with a value of the kinds that a snapshot gives. */
export function equals(execution: Execution, live: unknown, value: Value): boolean {
  if (!isNode(value)) return Object.is(live, value);
  if (value.kind === 'ref') return live === execution.results[value.index];
  if (value.kind === 'export') return live === exportAt(execution.instance, value.of);
  if (value.kind === 'symbol') return live === Symbol.for(value.name);
  if (!isObject(live)) return false;
  const prototype = Object.getPrototypeOf(live);
  const all = (items: readonly unknown[], values: readonly Value[]) =>
    items.length === values.length && values.every((item, i) => equals(execution, items[i], item));
  // Members of sets and maps are compared in any order.
  const some = (items: readonly unknown[], values: readonly Value[]) =>
    items.length === values.length && values.every((item) => items.some((other) => equals(execution, other, item)));
  switch (value.kind) {
    case 'array':
      return (
        prototype === Array.prototype &&
        all(live as unknown as unknown[], value.items) &&
        Object.keys(live).length === value.items.length
      );
    case 'object':
      if (prototype !== (value.bare ? null : Object.prototype) || enumerableKeys(live).length !== value.entries.length)
        return false;
      return value.entries.every(
        ([key, item]) => Object.hasOwn(live, propertyKey(key)) && equals(execution, live[propertyKey(key)], item),
      );
    case 'set':
      return live instanceof Set && some([...live], value.items);
    case 'map':
      return (
        live instanceof Map &&
        some(
          [...live],
          value.entries.map((items): Value => ({ kind: 'array', items })),
        )
      );
    case 'date':
      return live instanceof Date && live.getTime() === value.time;
    case 'regexp':
      return live instanceof RegExp && live.source === value.source && live.flags === value.flags;
    case 'bytes':
      return bytesTypeOf(live) === value.type && all(bytesOf(live), value.items);
    case 'error':
      return live instanceof Error && live.name === value.type && live.message === value.message;
    default:
      return false;
  }
}
