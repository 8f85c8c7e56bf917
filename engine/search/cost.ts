import type { Catalog } from '../catalog/catalog.js';
import { type Method, slotAt } from '../catalog/method.js';
import { fitsOverload } from '../catalog/overloads.js';
import { asksForNothing, sizeOfDouble } from '../doubles/cost.js';
import type { Execution } from '../execute/execution.js';
import { fitsType } from '../inputs/callbacks.js';
import { hasShape } from '../inputs/shape.js';
import { suggestedValues } from '../inputs/variable-values.js';
import { holdsDouble, isDouble, usesDoubles } from '../model/double.js';
import { childrenOf, isNode, type Node, type Value } from '../model/value.js';
import type { Choice } from '../slots/choice.js';
import { type Kind, kindOfLive, kindOfValue, namesOptions } from '../slots/kinds.js';
import { Naturals } from '../slots/naturals.js';
import { Oddness, type Slot, takesText } from '../slots/slot.js';
import { junkIn } from './junk.js';
import { sizeOfCallback, sizeOfNumber, sizeOfString } from './sizes.js';

const STATEMENT = 12;
/** What one point of oddness weighs: about two statements. */
export const ODDNESS = 25;
export const COERCION = 4;
/** A function that is given nothing, or gives back the text that it was given, shows little of what it is for. */
const IDLE = 1.8;
const ANY_TEXT = new Naturals();
/** People fill a container with one sort of thing, and a type parameter allows nothing else. */
const MIXED = 3;
/** Equal values hide where each one went, so (1, 2, 3) is simpler than (1, 1, 1). */
const REPEATED = 0.4;
/** An object that is passed to its own method hides a mix-up of the two. Another is worth its statement. */
const ITSELF = STATEMENT + 8;
/** An argument that the code does not check for is better given than left out, unless it is for options or has such a name. */
const MISSING = 3;
const CALLBACK_OR_UNNAMED = /^(cb$|callback|arg\d)/;
const NEUTRAL = 0.1;
/** Code that only reads members gets by on a text, though such a name says that it wants none. */
const HOLDER = /^(obj|object|target|arr|array|list)$/;
const COMPARATOR = /^(cmp|compar)/;
/** A sequence that ends in an operation which is not under test is kept only while nothing else does its work. */
const DETOUR = 3 * STATEMENT;

/**
 * The one order of "simpler", shared by the archive and the minimiser: fewer statements, smaller and rounder
 * values, and above all values that are ordinary for where they stand.
 */
export class CostModel {
  /** Of the sequence that was appraised last. */
  oddness = 0;
  /** Whether it names something private of the subject's, or the place of this checkout. */
  pries = false;
  private execution!: Execution;
  /** Whether it has put numbers (1), strings (2) and booleans (4) where anything goes. */
  private openKinds = 0;
  /** The numbers and strings of the statement so far. */
  private readonly given: (string | number)[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly root: string,
  ) {}

  /** `coerced`: whether the code did arithmetic on something that made no sense. */
  costOf(execution: Execution, coerced: boolean): number {
    this.execution = execution;
    this.oddness = (coerced ? COERCION : 0) + (asksForNothing(execution) ? Oddness.plausible : 0);
    this.pries = false;
    this.openKinds = 0;
    let size = execution.ended === 'threw' ? 3 : ODDNESS * junkIn(execution.results[execution.at]);
    for (let i = 0; i <= execution.at; i++) {
      const { operation, receiver, args, repeat, held } = execution.sequence[i]!;
      size += STATEMENT + (repeat === undefined ? 0 : STATEMENT + Math.log2(repeat)) + (held ? 4 : 0);
      const method = this.catalog.pool.get(operation.id);
      this.given.length = 0;
      if (method?.receiver && method.receiver !== this.catalog.types.typeOf(execution.results[receiver!])) {
        // It runs, but its test would be filed under the wrong class.
        this.oddness += Oddness.plausible;
      }
      if (method && i === execution.at && this.catalog.pool.isOutside(method)) size += DETOUR;
      if (operation.kind === 'call' && method?.signature.slots[0] && isIdle(args, execution.results[i])) size += IDLE;
      if (args.some((arg) => isNode(arg) && arg.kind === 'ref' && arg.index === receiver)) size += ITSELF;
      if (method) size += this.ofCall(method, args);
      else if (operation.kind === 'environment') size += sizeOfVariable(operation.name, String(args[0]));
      else for (const arg of args) size += this.sizeOf(arg, undefined);
    }
    return size + (this.openKinds & (this.openKinds - 1) ? MIXED : 0) + ODDNESS * this.oddness;
  }

  private ofCall({ operation, signature, oddness, examples }: Method, args: readonly Value[]): number {
    let size = 0;
    this.oddness += oddness;
    // To multiply, divide or raise by 1 shows nothing.
    if (args[0] === 1 && !slotAt(signature, 0).open) size += NEUTRAL;
    for (let i = 0; i < args.length; i++) {
      const slot = slotAt(signature, i);
      // Beside doubles, that is how people pass a collaborator which the test does not need.
      const isUnused = operation.kind === 'construct' && isEmptyObject(args[i]) && usesDoubles(this.execution.sequence);
      size += this.sizeOf(args[i], isUnused ? undefined : slot);
    }
    for (let i = args.length; i < signature.required; i++) {
      const { name } = signature.slots[i]!;
      if (!namesOptions(name) && !CALLBACK_OR_UNNAMED.test(name)) size += MISSING;
    }
    if (args.length > signature.slots.length && !signature.variadic) this.oddness += Oddness.unsupported;
    if (signature.overloads?.every((overload) => !fitsOverload(overload, args))) this.oddness += Oddness.unsupported;
    else if (args.length < signature.required) {
      if (signature.declared) this.oddness += Oddness.unsupported;
      else if (args.length === 0 || (examples.length > 0 && examples.every(({ length }) => length > args.length)))
        this.oddness += Oddness.plausible;
    }
    return size;
  }

  private sizeOf(value: Value, slot: Slot | undefined): number {
    // A collaborator has just the members that the code asks for, so it is never out of place.
    if (isDouble(value)) return sizeOfDouble(value);
    if (isNode(value)) return this.sizeOfNode(value, holdsDouble(value) ? undefined : slot);
    const choice = slot?.choiceFor(value, kindOfValue(value)!);
    if (slot) this.oddness += choice?.oddness ?? Oddness.unsupported;
    if (slot && !slot.declared && typeof value === 'string' && HOLDER.test(slot.name) && !takesText(slot))
      this.oddness += Oddness.unsupported;
    // TypeScript takes a string enum's member only by its name.
    if (typeof value === 'string' && choice?.type.kind === 'literal' && choice.type.name)
      this.oddness += Oddness.plausible;
    if (typeof value === 'string' && choice?.takesText(value) === false) this.oddness += Oddness.unsupported;
    if (slot?.open)
      this.openKinds |=
        typeof value === 'number' ? 1 : typeof value === 'string' ? 2 : typeof value === 'boolean' ? 4 : 0;
    if (typeof value !== 'number' && typeof value !== 'string') return typeof value === 'boolean' ? 1.2 : 3;
    this.checkName(value);
    const repeated = this.given.includes(value) ? REPEATED : 0;
    this.given.push(value);
    if (choice?.type.kind === 'literal' && choice.strict) return repeated + 1;
    return (
      repeated + (typeof value === 'number' ? sizeOfNumber(value, slot?.naturals) : sizeOfString(value, slot?.naturals))
    );
  }

  private sizeOfNode(node: Node, slot: Slot | undefined): number {
    if (node.kind === 'ref') {
      if (slot) this.oddness += this.oddnessOfLive(this.execution.results[node.index], slot);
      return 1;
    }
    if (node.kind === 'export') {
      // It is a function or a member of an enum. Reading it could run a getter of the subject's, outside any run.
      const isMember = slot?.choices.some(
        ({ type }) => type.kind === 'literal' && type.name?.[1] === node.of.path.at(-1),
      );
      // Whether its signature fits a declared one is not known.
      if (slot && !isMember)
        this.oddness +=
          (slot.choiceOf('function')?.oddness ?? Oddness.unsupported) + (slot.declared ? Oddness.plausible : 0);
      // An export as a callback does to its `this` and arguments what nobody means to test.
      if (slot && !isMember && slot.choiceOf('function')) this.oddness += Oddness.unsupported;
      return isMember ? 0.9 + 0.5 * (node.or?.length ?? 0) : 8;
    }
    const kind = kindOfValue(node)!;
    const choice = slot && (slot.choiceFor(node, kind) ?? slot.choiceOf(STANDS_FOR[kind] ?? kind));
    const iterable = choice?.oddness !== Oddness.ordinary && kind === 'array' ? slot?.choiceOf('Iterable') : undefined;
    if (slot) this.oddness += (iterable ?? choice)?.oddness ?? (slot.open ? 2 : Oddness.unsupported);

    let size = node.kind === 'array' || node.kind === 'object' ? 2 : 5;
    if (node.kind === 'object') {
      for (const [key, item] of node.entries) {
        this.checkName(key);
        const known = typeof key === 'string' && choice?.hasField(key);
        size += known
          ? 1.5 + this.sizeOf(item, choice?.field(key))
          : 2 + this.sizeOfKey(key) + this.sizeOf(item, choice?.item(0));
        if (!known && choice && !choice.isDictionary) this.oddness += Oddness.plausible;
      }
      if (choice?.strict && choice.oddness === Oddness.ordinary && isIncomplete(node, choice.fields)) this.oddness += 2;
      return node.bare ? size + 10 : size;
    }
    if (node.kind === 'callback') {
      size += sizeOfCallback(node, choice?.type);
      if (node.body.does === 'return' && slot && COMPARATOR.test(slot.name)) this.oddness += Oddness.plausible;
      if (choice?.strict && !fitsType(node, choice.type)) this.oddness += Oddness.plausible;
    }
    if (node.kind === 'file') size += sizeOfString(node.content ?? '');
    if (node.kind === 'bytes') size += node.items.length;
    const children = childrenOf(node);
    const holder = node.kind === 'callback' && !choice?.strict ? undefined : (iterable ?? choice);
    for (let i = 0; i < children.length; i++) size += this.sizeOf(children[i], holder?.item(i));
    return size;
  }

  private checkName(name: unknown): void {
    if (typeof name !== 'string') return;
    if (name[0] === '_') this.pries ||= this.catalog.pool.knowledge.privateNames.has(name);
    else if (name.length >= this.root.length) this.pries ||= this.root.length > 1 && name.includes(this.root);
  }

  private sizeOfKey(key: unknown): number {
    return typeof key === 'string' ? sizeOfString(key, ANY_TEXT) : 10;
  }

  private oddnessOfLive(live: unknown, slot: Slot): number {
    const kind = kindOfLive(live);
    const lineage = this.catalog.types.typeOf(live)?.lineage;
    let least: number = slot.open ? 2 : Oddness.unsupported;
    for (const choice of slot.choices) {
      const { type } = choice;
      if (type.kind === 'instance' ? lineage?.includes(type.name) : choice.kind === kind && hasShape(live, choice))
        least = Math.min(least, choice.oddness);
      // An instance may well be what an interface or a used shape describes.
      else if (type.kind === 'object' && kind === 'instance' && type.fields.length > 0) {
        if (type.fields.every(({ name }) => name in (live as object))) least = Math.min(least, choice.oddness);
      } else if (choice.kind === 'Iterable' && kind === 'instance' && Symbol.iterator in (live as object)) {
        least = Math.min(least, choice.oddness + 1);
      }
    }
    return least;
  }
}

const isEmptyObject = (value: Value): boolean => isNode(value) && value.kind === 'object' && value.entries.length === 0;

function isIdle(args: readonly Value[], result: unknown): boolean {
  const [first] = args;
  const isEmpty = isNode(first) && first.kind === 'array' && first.items.length === 0;
  return args.length === 0 || isEmpty || (typeof result === 'string' && result === first);
}

/** A value that suits the variable's name is simpler than any other. */
function sizeOfVariable(name: string, value: string): number {
  const rank = suggestedValues(name).indexOf(value);
  return rank >= 0 ? 1 + rank / 10 : 2 + sizeOfString(value);
}

/** Nobody writes out an interface with this many members. */
const WIDE_INTERFACE = 8;

/** A stub of a wide interface always counts as incomplete, so that it costs nothing to shrink it to what is used. */
function isIncomplete({ entries }: Node & { kind: 'object' }, fields: Choice['fields']): boolean {
  const required = fields.filter(({ optional }) => !optional);
  return required.length >= WIDE_INTERFACE || required.some(({ name }) => !entries.some(([key]) => key === name));
}

const STANDS_FOR: Partial<Record<Kind, Kind>> = { Set: 'Iterable', Buffer: 'Uint8Array' };
