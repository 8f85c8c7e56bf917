import { isDouble, placesDoubles } from '../model/double.js';
import { type Place, propertyKey, traitsOf } from '../model/operation.js';
import { focusOf } from '../model/reindex.js';
import type { Sequence, Statement } from '../model/sequence.js';
import { isNode } from '../model/value.js';
import { Effect, type Instance, type World } from '../world.js';
import { Builder, UNBUILDABLE } from './builder.js';
import { drive } from './drive.js';
import type { Execution } from './execution.js';
import { BROKEN, callable, exportAt, type Holder, holderAt, isObject, isRevoked, lookUp } from './exports.js';
import { ENDLESS, isPromise, nextEvent, passTime, spread, spreadAsync, UNSETTLED, waitAt, waitFor } from './waiting.js';

type Constructor = new (...args: unknown[]) => object;

const { apply, construct } = Reflect;

export interface RunOptions {
  /** Called after the last statement, while the sequence's clock, files and module state still stand. */
  readonly inspect?: (execution: Execution) => void;
  /** Leaves module state as the sequence left it. */
  readonly keepState?: boolean;
  /** Gives the builder's `substitute`. */
  readonly substitute?: (builder: Builder) => Builder['substitute'];
}

/** Runs `sequence` from nothing. The probes hold its coverage afterwards. */
export function execute(
  world: World,
  instance: Instance,
  sequence: Sequence,
  allowance: number,
  options?: RunOptions,
): Execution {
  const { probes } = world;
  const results: unknown[] = [];
  const builder = new Builder(world, instance, results);
  const execution: Execution = {
    sequence,
    instance,
    results,
    inputs: [],
    ended: 'returned',
    at: 0,
    error: undefined,
    passedOn: builder.passedOn,
    called: builder.called,
    effects: 0,
    steps: 0,
    calls: 0,
    uncaught: false,
    lingered: false,
    unwaited: 0,
    outrun: false,
    dirtied: false,
    waits: undefined,
    recorded: undefined,
  };
  builder.substitute = options?.substitute?.(builder);

  probes.reset(allowance);
  world.begin(sequence);
  try {
    for (let i = 0; i < sequence.length; i++) {
      execution.at = i;
      execution.results.push(runStatement(world, execution, builder, sequence[i]!));
    }
  } catch (error) {
    execution.error = error;
    execution.ended = endingOf(error);
  }
  if (probes.exhausted) execution.ended = 'exhausted';
  execution.steps = probes.steps;
  options?.inspect?.(execution);

  const stepsBefore = probes.steps;
  execution.effects = world.end();
  if (execution.effects & Effect.denied) execution.refusal = world.refusal;
  if (probes.steps !== stepsBefore) {
    execution.lingered = true;
    // Work that outlives its test would set and clear timers on the next test's fake clock. With a double, the test
    // would end before the code has used the answer, and check none of what follows.
    if (execution.effects & Effect.timers || placesDoubles(sequence)) execution.effects |= Effect.pending;
    if (probes.exhausted) execution.ended = 'exhausted';
  }

  execution.uncaught = world.uncaught.length > 0;
  if (!options?.keepState) {
    if (execution.effects & Effect.pollutes) world.repair();
    execution.dirtied = instance.restore(false);
  }
  return execution;
}

function endingOf(error: unknown): Execution['ended'] {
  if (error === BROKEN || error === UNBUILDABLE || isRevoked(error)) return 'broken';
  if (error === UNSETTLED) return 'unsettled';
  return error === ENDLESS ? 'exhausted' : 'threw';
}

function runStatement(world: World, execution: Execution, builder: Builder, statement: Statement): unknown {
  const { operation } = statement;
  if (operation.kind === 'value') return nameValue(execution, builder, statement);
  if (operation.kind === 'double') return placeDouble(world, execution, builder, operation.place);
  execution.lingered ||= execution.outrun;
  if (traitsOf(operation).does === 'drive') return drive(world, execution, builder, statement);
  const args = builder.all(statement.args);
  const done = builder.done;
  builder.done = undefined;
  execution.inputs.push(args);
  const receiver = statement.receiver === undefined ? undefined : execution.results[statement.receiver];
  if (statement.receiver !== undefined && !isObject(receiver)) throw BROKEN;

  if (statement.repeat !== undefined) {
    for (let i = 0; i < statement.repeat; i++) {
      const own = i === 0 ? args : builder.all(statement.args);
      if (typeof own[0] === 'number') own[0] += i;
      perform(execution, statement, receiver as Holder, own);
      if (world.effects & Effect.fileWork) execution.unwaited++;
    }
    return undefined;
  }

  switch (operation.kind) {
    case 'wait': {
      const steps = world.probes.steps;
      passTime(world, waitAt(execution, false), () => false);
      execution.lingered ||= world.probes.steps !== steps;
      return undefined;
    }
    case 'environment':
      // With no call after it, there is nothing to test.
      if (typeof args[0] !== 'string' || args[0] === '' || focusOf(execution.sequence) <= execution.at) throw BROKEN;
      world.setVariable(operation.name, args[0]);
      return undefined;
    case 'output':
      return world.captureOutput();
    case 'mount':
      return callable(world.web.mount(receiver));
    case 'server':
      return waitFor(world, execution, execution.instance.servers.get(operation.of.module), true);
    case 'await':
      return waitFor(world, execution, receiver, false);
    case 'event':
      if (typeof (receiver as Holder).once !== 'function') throw BROKEN;
      return waitFor(world, execution, nextEvent(receiver as Holder, args[0]), false);
    case 'iterate':
      if (typeof (receiver as Holder)[operation.async ? Symbol.asyncIterator : Symbol.iterator] !== 'function')
        throw BROKEN;
      return operation.async ? waitFor(world, execution, spreadAsync(receiver), false) : spread(receiver);
    default: {
      const result = perform(execution, statement, receiver as Holder, args);
      if (world.effects & Effect.fileWork) execution.unwaited++;
      if (done) return waitFor(world, execution, done, false);
      const settled = isPromise(result) && !statement.held ? waitFor(world, execution, result, true) : result;
      if (isObject(settled)) world.web.start(settled);
      return settled;
    }
  }
}

function perform(execution: Execution, { operation }: Statement, receiver: Holder, args: unknown[]): unknown {
  const { instance } = execution;
  execution.calls++;
  switch (operation.kind) {
    case 'method':
      return apply(callable(receiver[propertyKey(operation.key)]), receiver, args);
    case 'call': {
      const { path } = operation.of;
      if (path.length === 0) return apply(callable(exportAt(instance, operation.of)), undefined, args);
      const holder = exportAt(instance, operation.of, path.length - 1);
      if (!isObject(holder)) throw BROKEN;
      return apply(callable(holder[propertyKey(path[path.length - 1]!)]), holder, args);
    }
    case 'construct':
      return construct(callable(exportAt(instance, operation.of)), args);
    case 'subclass': {
      const Stub = class extends (callable(exportAt(instance, operation.of)) as unknown as Constructor) {};
      Object.assign(Stub.prototype, args[0]);
      return new Stub(...args.slice(1));
    }
    case 'get': {
      // An edit has put in a receiver of another type, where this name is a method.
      if (typeof lookUp(receiver, propertyKey(operation.key)) === 'function') throw BROKEN;
      return receiver[propertyKey(operation.key)];
    }
    case 'set':
      receiver[propertyKey(operation.key)] = args[0];
      return undefined;
    case 'invoke':
      return operation.constructs ? construct(callable(receiver), args) : apply(callable(receiver), undefined, args);
    case 'read':
      return exportAt(instance, operation.of);
    case 'assign': {
      const { path } = operation.of;
      const holder = exportAt(instance, operation.of, path.length - 1);
      if (!isObject(holder) || path.length === 0) throw BROKEN;
      holder[propertyKey(path[path.length - 1]!)] = args[0];
      return undefined;
    }
    case 'iterate':
    case 'await':
    case 'event':
    case 'route':
    case 'handler':
    case 'command':
    case 'mount':
    case 'server':
    case 'output':
    case 'environment':
    case 'wait':
    case 'value':
    case 'double':
      throw BROKEN;
  }
}

function nameValue(execution: Execution, builder: Builder, { args: [value] }: Statement): unknown {
  let built: unknown;
  if (isNode(value) && value.kind === 'callback') {
    const calls: unknown[][] = [];
    execution.recorded ??= new Map();
    execution.recorded.set(execution.at, calls);
    built = builder.callback(value, calls);
  } else built = builder.build(value);
  execution.inputs.push([built]);
  return built;
}

function placeDouble(world: World, execution: Execution, builder: Builder, place: Place): unknown {
  const { sequence, at, instance } = execution;
  const holder = holderAt(instance, place);
  const isThere = place.in === 'module' || typeof Reflect.get(holder ?? {}, place.key) === 'function';
  if (!isThere || !isDouble(sequence[at]!.args[0]) || focusOf(sequence) <= at) throw BROKEN;
  const double = nameValue(execution, builder, sequence[at]!);
  if (!world.outside.answer(place, holder, double)) throw BROKEN;
  return double;
}
