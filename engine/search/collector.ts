import { addCallThroughGetter } from '../catalog/members.js';
import { type Method, type RuntimeType, slotAt } from '../catalog/method.js';
import type { Execution } from '../execute/execution.js';
import { isObject, isPlainObject } from '../execute/exports.js';
import type { Verdict } from '../execute/verdict.js';
import { sitesOf } from '../inputs/sites.js';
import { usesDoubles } from '../model/double.js';
import { referencesOf } from '../model/reindex.js';
import { isRequest, type RequestOperation } from '../model/request.js';
import type { Statement } from '../model/sequence.js';
import { isNode, type Value, walk } from '../model/value.js';
import { NO_SNAPSHOT, snapshot } from '../observe/snapshot.js';
import { isHuge, kindOfValue } from '../slots/kinds.js';
import type { ObjectPool } from './object-pool.js';
import { FOREIGN, obstacleOf } from './obstacles.js';
import { replyOf } from './responses.js';
import type { Attempt, Search } from './search.js';
import { isOn } from './setup.js';
import { sliced } from './slice.js';

/** The share of unremarkable runs whose objects and values still enter pools that are full. */
const TURNOVER = 0.06;
const LONGEST_RECIPE = 24;
const LONGEST_DATA_RECIPE = 6;

/** Takes from each run what later sequences can build on: objects, values, and how its inputs fared. */
export class Collector {
  private readonly exact: boolean;
  private readonly unpackers = new Map<RuntimeType, Method | undefined>();

  constructor(private readonly search: Search) {
    this.exact = isOn(search.setup, 'exact-types');
  }

  /** The type that `result` is pooled under. Without exact types, that is its operation's declared or first one. */
  typeOf({ operation }: Statement, result: unknown): RuntimeType | undefined {
    if (typeof result !== 'object' && typeof result !== 'function') return undefined;
    const { catalog } = this.search;
    if (this.exact || result === null) return catalog.types.typeOf(result);
    const method = catalog.pool.get(operation.id);
    return (method && (catalog.declaredResultOf(method) ?? method.result)) ?? catalog.types.typeOf(result);
  }

  /** The operation that gets at what an iterator or a thenable holds. */
  unpackerOf(type: RuntimeType): Method | undefined {
    if (!this.unpackers.has(type)) {
      const unpacks = ({ operation: { kind } }: Method) =>
        kind === 'await' || (kind === 'iterate' && type.form === 'iterator');
      this.unpackers.set(type, type.methods.find(unpacks));
    }
    return this.unpackers.get(type);
  }

  gather(attempt: Attempt, verdict: Verdict, notable: boolean, objects: ObjectPool): void {
    const { catalog, random, world } = this.search;
    const { execution } = attempt;
    const statement = execution.sequence[execution.at]!;
    const method = catalog.pool.get(statement.operation.id);
    const returned = execution.ended === 'returned';
    if (method) {
      method.calls++;
      if (method.foreign && execution.sequence.length === 1) this.lookForOwnCode(method, execution);
      if (returned && verdict === 'sound') method.successes++;
      else if (
        method.successes === 0 &&
        !method.foreign &&
        method.calls % 8 === 1 &&
        (execution.ended !== 'broken' || !method.obstacle)
      )
        method.obstacle = obstacleOf(execution, verdict);
      if (execution.ended === 'exhausted') this.blameMagnitudes(method, statement);
      else if ((method.calls & 3) === 0) this.rate(method, statement, returned && world.probes.coercions === 0);
    }
    if (notable && verdict === 'sound') this.rememberInputs(execution);
    // Work left pending may be finished by a later call, so such objects are pooled too.
    if (!returned || (verdict !== 'sound' && !notable && !execution.waits && !random.chance(0.2))) return;

    const result = execution.results[execution.at];
    if (method && result !== undefined) method.gives = true;
    if (method && typeof result === 'function') addCallThroughGetter(catalog.pool, method, result);
    const type = this.typeOf(statement, result);
    if (type && method) {
      method.result ??= type;
      type.producers.add(method);
    }
    const lucky = notable || random.chance(attempt.oddness > 1 ? TURNOVER / 8 : TURNOVER);
    if (!type && lucky) this.keepValue(result);
    if (!type && method && isObject(result)) this.keepData(attempt, method, result, lucky);
    if (execution.sequence.length > LONGEST_RECIPE && !notable) return;
    if (type && (lucky || (attempt.oddness <= 1 ? !objects.isFull(type) : !objects.has(type))))
      this.pool(attempt, execution.at, objects);
    if (isRequest(statement.operation) && !mayHaveStored(statement.operation, execution)) return;
    if (method?.pure && method.facts?.effects.writesArguments.length === 0) return;
    if (statement.receiver === undefined && !lucky) return;
    for (const index of lucky ? referencesOf(statement) : [statement.receiver!]) {
      const changed = lucky ? undefined : this.typeOf(execution.sequence[index]!, execution.results[index]);
      if (lucky || (changed && attempt.oddness <= 1 && !objects.isFull(changed))) this.pool(attempt, index, objects);
    }
  }

  private pool(attempt: Attempt, index: number, objects: ObjectPool): void {
    const { sequence, types, steps } = attempt.entry();
    const type = types[index];
    if (!type) return;
    const recipe = sliced({ sequence, types, index }, this.search.catalog.pool);
    objects.add(
      type,
      recipe,
      ((steps * recipe.sequence.length) / sequence.length + 4 * recipe.sequence.length) * (1 + attempt.oddness),
    );
  }

  private lookForOwnCode(method: Method, { steps }: Execution): void {
    method.foreign = steps === 0;
    method.obstacle = method.foreign ? FOREIGN : undefined;
  }

  private keepData(attempt: Attempt, method: Method, data: object, lucky: boolean): void {
    if (method.operation.kind === 'get' && method.fn < 0) return;
    const { at, sequence } = attempt.execution;
    const isFirst = !method.givesRecords && isPlainObject(data);
    method.givesRecords ||= isFirst;
    if (
      !(lucky || isFirst) ||
      attempt.verdict !== 'sound' ||
      attempt.oddness > 1 ||
      sequence.length > LONGEST_DATA_RECIPE
    )
      return;
    this.search.data.add(method, data, () => sliced({ ...attempt.entry(), index: at }, this.search.catalog.pool));
  }

  private keepValue(result: unknown): void {
    const { lexicon, random, world } = this.search;
    const isLocal = (part: unknown) => typeof part === 'string' && part.includes(world.root);
    if (typeof result === 'number') {
      if (Math.abs(result) < 1e9 && String(result).length < 9) lexicon.numbers.add(result, random);
    } else if (typeof result === 'string') {
      if (result.length < 120 && !isLocal(result) && !/undefined|\[object|NaN|=>/.test(result))
        lexicon.strings.add(result, random);
    } else if (typeof result === 'object' && result !== null) {
      const data = snapshot(result, 16, { isUnstable: isLocal, nameOf: () => undefined });
      if (data !== NO_SNAPSHOT) lexicon.data.add(data, random);
    }
  }

  private rate(method: Method, { args }: Statement, clean: boolean): void {
    for (let i = 0; i < args.length; i++) {
      const kind = kindOfValue(args[i]);
      if (kind) slotAt(method.signature, i).choiceFor(args[i], kind)?.record(clean);
    }
  }

  private blameMagnitudes(method: Method, { args }: Statement): void {
    for (const [i, arg] of args.entries()) if (isHuge(arg)) slotAt(method.signature, i).overloads++;
  }

  private rememberInputs({ sequence }: Execution): void {
    const { catalog, random } = this.search;
    for (const { value, slot } of sitesOf(sequence, catalog.pool)) {
      const kind = kindOfValue(value);
      if (kind !== 'string' && kind !== 'array' && kind !== 'object' && kind !== 'Path') continue;
      if (standsAlone(value) && (slot.choiceFor(value, kind)?.oddness ?? 2) <= 1) slot.remember(value, random);
    }
  }
}

/** Whether the app may now hold something that it did not before. What goes to a double is gone. */
function mayHaveStored({ method }: RequestOperation, execution: Execution): boolean {
  return method !== 'GET' && !usesDoubles(execution.sequence) && (replyOf(execution)?.status ?? 0) < 400;
}

function standsAlone(value: Value): boolean {
  let alone = true;
  walk(value, (part) => {
    alone &&= !isNode(part) || part.kind !== 'ref';
  });
  return alone;
}
