import type { Execution } from '../../execute/execution.js';
import { exportAt } from '../../execute/exports.js';
import { hasShape } from '../../inputs/shape.js';
import { childSlot } from '../../inputs/sites.js';
import type { FindingKind } from '../../model/finding.js';
import { childrenOf, type Entry, isNode, type Node, type Value } from '../../model/value.js';
import { type Kind, kindOfLive, kindOfValue } from '../../slots/kinds.js';
import { Oddness, type Slot } from '../../slots/slot.js';
import type { OracleContext } from '../context.js';
import { Trust } from './levels.js';
import { isError, isNamedForContent, trustInCallback, trustInNumber, trustInText, type Use } from './literals.js';

/** Judges what is given to one parameter, part by part. */
export class Input implements Use {
  constructor(
    private readonly parameter: Slot,
    readonly kind: FindingKind,
    readonly isJudged: boolean,
    private readonly execution: Execution,
    private readonly context: OracleContext,
  ) {}

  trustIn(value: Value, slot = this.parameter): number {
    if (isNode(value) && (value.kind === 'ref' || value.kind === 'export')) return this.live(value, slot);
    let least = this.sort(value, kindOfValue(value)!, slot);
    if (typeof value === 'string') return Math.min(least, trustInText(value, this));
    // A setting such as a size or an age is not meant to be negative.
    if (typeof value === 'number' && value < 0 && slot !== this.parameter && /opt(ion)?s?$/i.test(this.parameter.name))
      return Math.min(least, Trust.doubtful);
    if (typeof value === 'number') return Math.min(least, trustInNumber(value, slot, this));
    if (value === null && !slot.declared && (isNamedForContent(slot) || isNamedForContent(this.parameter)))
      return Math.min(least, Trust.doubtful);
    if (!isNode(value)) return least;
    least = Math.min(least, this.shape(value, slot));
    for (const [i, child] of childrenOf(value).entries())
      least = Math.min(least, this.trustIn(child, childSlot(slot, value, i)));
    return least;
  }

  trustInOmission(isExpected: boolean): number {
    const share = this.context.handled.shareOf(this.parameter, 'undefined');
    if (share === undefined) return isExpected ? Trust.doubtful : Trust.full;
    if (!isExpected) return share >= 0.25 ? Trust.full : Trust.junk;
    return share < 0.7 ? Trust.junk : isError(this.kind) ? Trust.doubtful : Trust.likely;
  }

  private get takesAnything(): boolean {
    return this.context.handled.takesAnything(this.parameter);
  }

  private sort(value: Value, kind: Kind, slot: Slot): number {
    const { parameter, isJudged } = this;
    const choice = slot.choiceFor(value, kind);
    const iterable = kind === 'array' || kind === 'Set' ? slot.choiceOf('Iterable') : undefined;
    const isOrdinary = choice?.oddness === Oddness.ordinary || iterable?.oddness === Oddness.ordinary;
    if (slot.declared) return isOrdinary ? Trust.full : Trust.junk;
    const share = (slot === parameter ? this.context.handled.shareOf(slot, kind) : undefined) ?? 1;
    const trips = isError(this.kind);
    if (share < 0.25) return Trust.junk;
    if (trips && share < 0.5) return Trust.doubtful;
    // A call that only stores a value takes any. Its documentation says what the later calls expect.
    const isUnshown = slot.examples.length >= 3 && slot.examples.every((example) => kindOfValue(example) !== kind);
    if (trips && !isJudged && isUnshown) return Trust.doubtful;
    // Nothing is known of what belongs in it, and the call that takes it apart trips.
    const isGuess = slot.open && slot !== parameter && kind !== 'string' && trips;
    if (isOrdinary && isGuess && isJudged && !this.takesAnything) return Trust.marginal;
    if (isOrdinary) return slot.open || trips ? Trust.likely : Trust.full;
    // The caller's own data may hold whatever JSON can.
    if (
      isJudged &&
      slot.open &&
      slot !== parameter &&
      !isNamedForContent(parameter) &&
      /^(null|array|object)$/.test(kind)
    )
      return kind === 'null' || !trips ? Trust.unusual : Trust.marginal;
    // A call that only stores its argument handles anything, which says nothing of what later calls expect.
    if (!isJudged || parameter.declared || !this.takesAnything) return slot.open ? Trust.doubtful : Trust.junk;
    // Most of what is given for options is ignored, which is not to handle it.
    if (isNamedForContent(parameter)) return Trust.doubtful;
    if (/^(number|string|boolean|array|object|null|undefined)$/.test(kind)) return 0.85;
    return /^(Date|RegExp|Map|Set|Error)$/.test(kind) ? Trust.unusual : Trust.doubtful;
  }

  private shape(node: Node, slot: Slot): number {
    if (node.kind === 'callback') return trustInCallback(node, slot, this);
    if (node.kind === 'done') return isError(this.kind) ? Trust.marginal : Trust.full;
    if (node.kind === 'array' && node.items.length === 0)
      return slot === this.parameter ? Trust.likely : Trust.marginal;
    if (node.kind === 'date') return Number.isNaN(node.time) ? Trust.doubtful : Trust.full;
    if (node.kind !== 'object') return Trust.full;
    const choice = slot.choiceFor(node, 'object');
    const lacksField = choice?.fields.some(
      ({ name, optional }) => !optional && !node.entries.some(([key]) => key === name),
    );
    // A literal with the mark of one of the subject's classes is a forgery.
    const isForged = ([key, item]: Entry) =>
      typeof key === 'string' && item === true && /^is[A-Z]/.test(key) && !choice?.field(key).declared;
    if (isError(this.kind) && node.entries.some(isForged)) return Trust.doubtful;
    if (lacksField && (slot.declared || !this.takesAnything)) return Trust.junk;
    if (node.bare) return this.takesAnything && this.isJudged ? Trust.unusual : Trust.marginal;
    // No text has a way to hold a symbol.
    const symbolKey = this.kind === 'round trip' ? Trust.doubtful : Trust.full;
    const keys = node.entries.map(([key]) => (typeof key === 'string' ? trustInText(key, this) : symbolKey));
    return Math.min(Trust.full, ...keys);
  }

  private live(node: Node & { kind: 'ref' | 'export' }, slot: Slot): number {
    const { results, instance, sequence } = this.execution;
    const source = node.kind === 'ref' ? sequence[node.index]! : undefined;
    if (source?.operation.kind === 'value') return this.trustIn(source.args[0], slot);
    if (source && this.context.search.catalog.config.isFactory(source.operation)) return Trust.full;
    const live = node.kind === 'ref' ? results[node.index] : exportAt(instance, node.of);
    const kind = kindOfLive(live);
    if (kind === 'function') return source && slot.declared && slot.choiceOf(kind) ? Trust.marginal : Trust.doubtful;
    if (kind === 'array' && (live as unknown[]).includes(undefined)) return Trust.doubtful;
    if (kind === 'instance') return this.instance(this.context.typeOf(live)?.lineage ?? [], slot);
    if (
      (kind === 'array' || kind === 'object') &&
      !slot.choices.some((choice) => choice.kind === kind && hasShape(live, choice))
    )
      return Trust.junk;
    // A result is held to what a literal would be, or junk could come in by way of a call.
    return (
      Trust.likely *
      (kind === 'array' || kind === 'object' ? this.sort(undefined, kind, slot) : this.trustIn(live as Value, slot))
    );
  }

  private instance(lineage: readonly string[], slot: Slot): number {
    const classes = slot.choices.flatMap(({ type, oddness }) => (type.kind === 'instance' ? { ...type, oddness } : []));
    const fit = classes.find(({ name }) => lineage.includes(name));
    if (!fit || slot.declared) return fit?.oddness === Oddness.ordinary ? Trust.full : Trust.junk;
    const isHandled = (this.context.handled.shareOf(slot, 'instance') ?? 0) >= 0.7;
    // An object that was put inside itself sends any walk round for ever.
    if (slot.open && this.kind === 'stack overflow') return Trust.doubtful;
    if (fit.oddness !== Oddness.ordinary) return isHandled ? Trust.likely : Trust.junk;
    // An `instanceof` far down the calls is no promise that this parameter takes that class.
    const isNamed = (name: string) => slot.name.toLowerCase().includes(name.toLowerCase());
    const isMeant = fit.name === slot.context.owner || isNamed(fit.name);
    if (isMeant) return Trust.full;
    return classes.some(({ name }) => isNamed(name))
      ? Trust.doubtful
      : classes.length > 1
        ? Trust.marginal
        : Trust.likely;
  }
}
