import type { Catalog } from '../catalog/catalog.js';
import type { RuntimeType } from '../catalog/method.js';
import { isPrivateName } from '../catalog/method-pool.js';
import { isInputError } from '../execute/callbacks.js';
import type { Execution } from '../execute/execution.js';
import { type Holder, isObject, isPlainObject } from '../execute/exports.js';
import { isPromise } from '../execute/waiting.js';
import { keyName, keyOf, traitsOf } from '../model/operation.js';
import { focusOf, referencesOf } from '../model/reindex.js';
import { type Access, type Assertion, type Expectation, isTooWeak } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import { namesOptions } from '../slots/kinds.js';
import { Effect, type World } from '../world.js';
import { partsOfAnswer } from './answers.js';
import { askedOf, isDoubleAt } from './asked.js';
import { access, equals } from './assertions.js';
import { fieldsOfError, globalClassOf } from './errors.js';
import type { Observer, Observers } from './observers.js';
import { contentsOf } from './parts.js';
import { enumerableKeys, type Naming, NO_SNAPSHOT, snapshot } from './snapshot.js';
import { Stability } from './texts.js';

const LARGEST_LITERAL = 48;
const MOST_ASSERTIONS = 48;
const DEEPEST = 3;
const ITEMS_SEEN = 4;
const FIELDS_SEEN = 12;
/** An object with no more fields than this has each of them checked, where it cannot be checked whole. */
const FEW_FIELDS = 5;
const HARMLESS = Effect.inexact;

/** Lists all that a test could assert after an execution: on its result first, then on what the call may have changed. */
export class Inspection implements Naming {
  readonly assertions: Assertion[] = [];
  /** Those that belong together: a test that looks at their root at all makes them all, as one says too little. */
  readonly essentials = new Set<Assertion>();
  /** Set if an observer turned out to have effects. The execution is then spoilt, and must be inspected again. */
  spoilt = false;
  private readonly seen = new Set<unknown>();
  private readonly stability: Stability;
  private root = 0;

  constructor(
    private readonly world: World,
    private readonly catalog: Catalog,
    private readonly observers: Observers,
    private readonly execution: Execution,
  ) {
    this.stability = new Stability(world);
  }

  run(): this {
    const { sequence, results, ended } = this.execution;
    const last = sequence.length - 1;
    const focus = focusOf(sequence);
    const roots = new Set<number>();
    if (ended === 'returned') roots.add(sequence[last]!.operation.kind === 'wait' ? focus : last);
    for (const index of [focus, ...referencesOf(sequence[focus]!)]) if (index < results.length) roots.add(index);
    sequence.forEach(({ operation, args: [value] }, index) => {
      if (operation.kind === 'output') roots.add(index);
      if (operation.kind === 'value' && isNode(value) && (value.kind === 'callback' || value.kind === 'file'))
        roots.add(index);
    });
    const [result] = roots;
    if (ended === 'threw' || results[last] !== undefined)
      for (const index of this.optionsOf(focus)) roots.delete(index);
    for (const root of roots) {
      const isResult = root === result && ended === 'returned';
      if (!isResult && (this.execution.outrun || isDoubleAt(sequence, root))) continue;
      try {
        this.lookAtRoot(root, isResult);
      } catch {
        // A value that cannot be looked at, such as a revoked proxy, must not hide the others.
      }
    }
    this.root = -1;
    this.assertions.push(...askedOf(this.execution, this));
    return this;
  }

  nameOf(live: object | symbol): Value {
    const index = this.execution.results.indexOf(live);
    if (index >= 0 && (index !== this.root || this.execution.recorded?.has(index))) return { kind: 'ref', index };
    const of = this.catalog.exports.get(live);
    return of && { kind: 'export', of };
  }

  isUnstable(primitive: string | number): boolean {
    return this.stability.isUnstable(primitive);
  }

  /** The statements that name options for the call at `focus`. That it fills in their defaults is an accident. */
  private optionsOf(focus: number): number[] {
    const { sequence } = this.execution;
    const slots = this.catalog.pool.get(sequence[focus]!.operation.id)?.signature.slots ?? [];
    return sequence[focus]!.args.flatMap((arg, at) => {
      const index = isNode(arg) && arg.kind === 'ref' && at > 0 ? arg.index : undefined;
      const [value] = index !== undefined && sequence[index]!.operation.kind === 'value' ? sequence[index]!.args : [];
      return isNode(value) && value.kind === 'object' && namesOptions(slots[at]?.name ?? '') ? index! : [];
    });
  }

  private lookAtRoot(root: number, isResult: boolean): void {
    const { sequence, results, recorded } = this.execution;
    const { operation, args, repeat, held } = sequence[root]!;
    const live = results[root];
    const value = operation.kind === 'value' ? args[0] : undefined;
    this.root = root;
    const parts = partsOfAnswer(sequence, root, live as Holder);
    if (parts) for (const keys of parts) this.lookAtPart(live, keys);
    else if (!isResult && this.world.web.serviceOf(live)) return;
    else if (recorded?.has(root)) this.look([{ kind: 'calls' }], recorded.get(root), 0);
    else if (isNode(value) && value.kind === 'file') {
      const content = this.world.readFile(live as string);
      if (content !== undefined) this.look([{ kind: 'content' }], content, 0);
    } else if (!isObject(live)) {
      if (isResult && !held && repeat === undefined && traitsOf(operation).does !== 'write') this.look([], live, 0);
    } else if (results.indexOf(live) < root) {
      if (isResult) this.add([], { kind: 'same', index: results.indexOf(live) });
      if (isResult) this.lookAtRoot(results.indexOf(live), false);
    } else if (!this.seen.has(live) && (isResult || typeof live !== 'function')) {
      this.look([], live, 0, isResult);
      if (isResult) this.distinguish(root, live);
    }
  }

  private lookAtPart(answer: unknown, keys: readonly string[]): void {
    const path = keys.map((key): Access => ({ kind: 'field', key }));
    this.look(
      path,
      path.reduce((live, step) => access(this.world, live, step), answer),
      0,
    );
  }

  /** A result that looks like one of its inputs may be meant to be a copy. */
  private distinguish(root: number, live: object): void {
    const { sequence, results } = this.execution;
    for (const index of referencesOf(sequence[root]!)) {
      const other = results[index];
      if (typeof other === 'object' && other !== null && Object.getPrototypeOf(other) === Object.getPrototypeOf(live)) {
        this.add([], { kind: 'distinct', index });
      }
    }
  }

  private look(path: Access[], live: unknown, depth: number, isResult = false): void {
    // That something deep inside is unset is an accident of the moment.
    if (this.assertions.length >= MOST_ASSERTIONS || (live === undefined && depth >= DEEPEST)) return;
    const named =
      isObject(live) && (depth > 0 || isResult) && !Array.isArray(live) && !isPlainObject(live)
        ? this.nameOf(live)
        : undefined;
    const isItself =
      isNode(named) &&
      named.kind === 'export' &&
      path.length === 0 &&
      this.execution.sequence[this.root]!.operation.kind === 'read';
    if (isNode(named) && !isItself) {
      this.add(path, named.kind === 'ref' ? { kind: 'same', index: named.index } : { kind: 'equal', value: named });
      return;
    }
    const type = this.catalog.types.typeOf(live);
    const value = type || typeof live === 'function' ? NO_SNAPSHOT : snapshot(live, LARGEST_LITERAL, this);
    if (value !== NO_SNAPSHOT) {
      this.add(path, { kind: 'equal', value });
      // What is drawn by chance may differ when the test runs; its size seldom does.
      if (this.world.effects & Effect.random && typeof live === 'string') this.part(path, live, 'length', depth);
    } else if (typeof live === 'number') this.add(path, { kind: 'close', value: live });
    else if (typeof live === 'string') this.lookAtText(path, live, depth);
    else if (typeof live !== 'object' || live === null) this.add(path, { kind: 'typeof', type: typeof live });
    else if (!this.seen.has(live) && depth <= DEEPEST) {
      this.seen.add(live);
      for (const way of contentsOf(live as Holder)) this.essentially(() => this.follow(path, live, way, depth));
      if (type) this.lookAtInstance(path, live as Holder, type, depth, isResult);
      else this.lookAtData(path, live as Holder, depth);
    }
  }

  private lookAtText(path: Access[], text: string, depth: number): void {
    const source = this.stability.patternOf(text);
    if (source) this.add(path, { kind: 'matches', source });
    const pieces = this.stability.piecesOf(text).map((slice) => () => this.follow(path, text, [slice], depth));
    if (pieces.length === 0) return;
    for (const end of pieces.splice(0, 2)) this.essentially(end);
    this.part(path, text, 'length', depth);
    if (depth === 0) for (const middle of pieces) middle();
  }

  private lookAtInstance(path: Access[], live: Holder, type: RuntimeType, depth: number, isResult: boolean): void {
    const before = this.assertions.length;
    if (live instanceof Error) this.lookAtError(path, live, depth);
    for (const observer of this.observers.of(type)) {
      if (depth > 0 && this.assertions.length - before >= (depth === 1 ? 3 : 1)) break;
      const seen = this.through(observer, live);
      if (seen !== NO_SNAPSHOT) this.look([...path, observer.step], seen, depth + 1);
    }
    if (depth === 0) this.preferNumbers(before);
    if (!isResult && this.assertions.length > before) return;
    if (live instanceof Error) return;
    if (type.exported) this.add(path, { kind: 'instance', of: type.exported });
    else if (this.assertions.length === before) this.add(path, { kind: 'typeof', type: 'object' });
  }

  /** A pattern for the text of an object with inexact numbers says less than those numbers, which then come first. */
  private preferNumbers(from: number): void {
    const own = this.assertions.slice(from);
    const numbers = own.filter(
      ({ observation: { path }, expected }) =>
        path.length === 1 && path[0]!.kind === 'field' && 'value' in expected && typeof expected.value === 'number',
    );
    if (numbers.length > FEW_FIELDS || !numbers.some(({ expected }) => expected.kind === 'close')) return;
    const rest = own.filter((one) => !numbers.includes(one) && one.expected.kind !== 'matches');
    this.assertions.splice(from, own.length, ...numbers, ...rest);
    for (const one of numbers) this.essentials.add(one);
  }

  /** What `observer` shows of `live`. One that proves to be no observer is banned. */
  private through(observer: Observer, live: Holder): unknown {
    const { world } = this;
    const effects = world.effects | HARMLESS;
    let seen: unknown;
    try {
      seen = access(world, live, observer.step);
      if (observer.probation > 0) {
        observer.probation--;
        const first = snapshot(seen, LARGEST_LITERAL);
        if (first !== NO_SNAPSHOT && !equals(this.execution, access(world, live, observer.step), first))
          this.ban(observer);
      }
    } catch {
      seen = NO_SNAPSHOT;
    }
    if ((world.effects | HARMLESS) !== effects || isPromise(seen)) this.ban(observer);
    // A call that makes another object is an operation in its own right, not a look at this one.
    else if (
      observer.step.kind === 'call' &&
      isObject(seen) &&
      (typeof seen === 'function' || this.catalog.types.typeOf(seen))
    ) {
      if (observer.probation > 0) this.ban(observer);
      return NO_SNAPSHOT;
    }
    return observer.banned ? NO_SNAPSHOT : seen;
  }

  private ban(observer: Observer): void {
    observer.banned = true;
    this.spoilt = true;
  }

  private lookAtData(path: Access[], live: Holder, depth: number): void {
    if (Array.isArray(live)) {
      this.part(path, live, 'length', depth);
      const indexes = Array.from({ length: Math.min(ITEMS_SEEN, live.length) }, (_, i) => i);
      const before = this.assertions.length;
      for (const index of live.length > ITEMS_SEEN ? [...indexes, live.length - 1] : indexes)
        this.part(path, live, index, depth);
      // A length alone says too little.
      const first = this.assertions.slice(before).find((one) => !isTooWeak({ assertions: [one] }));
      if (first && depth === 0) this.essentials.add(first);
    } else if (live instanceof Error) this.lookAtError(path, live, depth);
    else if (live instanceof Map || live instanceof Set) this.part(path, live, 'size', depth);
    else if (isRecord(live)) this.lookAtRecord(path, live, depth);
    else if (ArrayBuffer.isView(live as object)) this.part(path, live, 'byteLength', depth);
    else if (!isPromise(live) && contentsOf(live).length === 0) this.add(path, { kind: 'typeof', type: 'object' });
  }

  private lookAtRecord(path: Access[], live: Holder, depth: number): void {
    const steps = enumerableKeys(live).flatMap((property): Access[] => {
      const [key, of] = [keyOf(property), this.catalog.exports.get(property)];
      if (key !== undefined) return isPrivateName(keyName(key)) ? [] : [{ kind: 'field', key }];
      return of ? [{ kind: 'keyed', of }] : [];
    });
    const lookAtAll = () => {
      for (const step of steps.slice(0, FIELDS_SEEN)) this.follow(path, live, [step], depth);
    };
    if (depth === 0 && steps.length <= FEW_FIELDS) this.essentially(lookAtAll, depth + 1);
    else lookAtAll();
  }

  private lookAtError(path: Access[], live: Error, depth: number): void {
    const isOwn = this.world.probes.isDeliberate(live) || isInputError(live);
    const keys = isOwn ? ['message', ...fieldsOfError(live)] : fieldsOfError(live).filter((key) => key === 'code');
    this.essentially(() => {
      for (const key of keys) this.part(path, live, key, depth);
      this.add(path, { kind: 'instance', of: this.catalog.types.exportedClassOf(live) ?? globalClassOf(live) });
    });
  }

  /** Marks what `look` adds as essential, but for a mere type and for what lies deeper than `deepest`. */
  private essentially(look: () => void, deepest = Number.POSITIVE_INFINITY): void {
    const before = this.assertions.length;
    look();
    for (const added of this.assertions.slice(before))
      if (added.expected.kind !== 'typeof' && added.observation.path.length <= deepest) this.essentials.add(added);
  }

  private part(path: Access[], holder: unknown, key: string | number, depth: number): void {
    this.follow(path, holder, [{ kind: 'field', key }], depth);
  }

  /** Looks at what `way` leads to from `holder`, unless a getter throws or acts on the world. */
  private follow(path: Access[], holder: unknown, way: readonly Access[], depth: number): void {
    const { world, execution } = this;
    const effects = world.effects | HARMLESS;
    let live: unknown;
    try {
      live = way.reduce((at, step) => access(world, at, step, execution.instance), holder);
    } catch {
      return;
    }
    if ((world.effects | HARMLESS) === effects) this.look([...path, ...way], live, depth + 1);
  }

  private add(path: Access[], expected: Expectation): void {
    this.assertions.push({ observation: { root: this.root, path }, expected });
  }
}

/** A plain object, or one of a class that has no members, as dictionaries are made for speed. */
function isRecord(live: object): boolean {
  if (isPlainObject(live as unknown)) return true;
  const prototype = Object.getPrototypeOf(live);
  return isPlainObject(prototype) && Reflect.ownKeys(prototype).every((key) => key === 'constructor');
}
