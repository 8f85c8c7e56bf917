import type { Pattern } from '../model/facts.js';
import { type Type, UNKNOWN } from '../model/type.js';
import { isNode, type Value } from '../model/value.js';
import type { Random } from '../random.js';
import { Choice } from './choice.js';
import { isHuge, type Kind, kindOfName, kindOfType, kindOfValue, typeOfKind } from './kinds.js';
import { valuesNamed } from './natural-values.js';
import { Naturals } from './naturals.js';

export interface SlotContext {
  readonly types: Readonly<Record<string, Type>>;
  /** Whether constants and examples from the source may be used. */
  readonly mined: boolean;
  /** Whether the subject uses the file system. */
  readonly files: boolean;
  /** Whether the subject uses promises. */
  readonly deferring: boolean;
  /** Whether doubles may be used. */
  readonly doubles?: boolean;
  /** From the config: values by the name of their slot, and the names of the types that have a factory. */
  readonly samples?: ReadonlyMap<string, readonly Value[]>;
  readonly factories?: readonly string[];
  /** Its objects take only the keys that are declared, or that the code is seen to look for. */
  readonly namedKeys?: boolean;
  /** The class whose method the slot belongs to: methods often take their own kind. */
  readonly owner?: string | undefined;
}

/** How a value can stand to a slot. Higher is stranger. */
export const Oddness = { ordinary: 0, plausible: 1, unsupported: 4 } as const;

const MOST_SAMPLES = 24;
const PATH_NAME = /(file|path|dir|folder|directory)(name)?$|^(src|dest|destination)$/i;

/** A place that a value goes into (a parameter, an element, a field), with all that is known and learnt of it. */
export class Slot {
  readonly choices: Choice[] = [];
  /** Whether a declaration or JSDoc gives its type. */
  readonly declared: boolean;
  /** Whether nothing is known of it, so that any usual value is as good as another. */
  readonly open: boolean;
  /** Values from the documentation. */
  readonly examples: Value[] = [];
  /** What a person would put here, by the documentation and by names. */
  readonly naturals = new Naturals();
  /** Values that reached something new here. */
  readonly samples: Value[] = [];
  /** Expressions that its strings were matched against. */
  readonly patterns: Pattern[] = [];

  /** How often a huge number here made a call run out of steps. */
  overloads = 0;

  constructor(
    readonly context: SlotContext,
    readonly name: string,
    declared: Type,
    used: Type,
  ) {
    const declaredTypes = this.membersOf(declared);
    const usedTypes = this.membersOf(used).filter(({ kind }) => context.mined || kind !== 'literal');
    this.declared = declaredTypes.length > 0;
    const literals = (types: Type[]) => types.filter(({ kind }) => kind === 'literal').length;
    const share = (type: Type, types: Type[]) => {
      if (type.kind === 'literal') return 1 / Math.sqrt(literals(types));
      return type.kind === 'undefined' || type.kind === 'null' ? 0.15 : 1;
    };

    for (const type of declaredTypes) {
      const twin = usedTypes.find((other) => other.kind === type.kind);
      this.offer(type, 20 * share(type, declaredTypes), Oddness.ordinary, twin);
      if (type.kind === 'string' && type.template) {
        this.patterns.push({ source: type.template.source, flags: '' });
        this.naturals.add(type.template.example);
      }
    }
    usedTypes.forEach((type, rank) => {
      const known = this.choiceOf(kindOfType(type)!);
      if (this.declared && known && type.kind !== 'literal') return;
      const prior = this.declared ? 2 : 16 / Math.sqrt(rank + 1);
      const odd = this.declared && known?.type.kind !== kindOfType(type);
      this.offer(type, prior * share(type, usedTypes), odd ? Oddness.plausible : Oddness.ordinary);
    });

    const made = context.factories?.find(
      (type) => isNamed(declared, type) || type.toLowerCase() === name.toLowerCase(),
    );
    if (made) this.offer({ kind: 'instance', name: made }, 20, Oddness.ordinary);
    const hinted = kindOfName(name);
    // Strings and arrays share so many methods that use alone often fits both. The name settles it.
    const rival = hinted === 'array' && !this.declared && this.choiceOf('array') ? this.choiceOf('string') : undefined;
    if (rival) rival.oddness = Oddness.plausible;
    if (hinted && !this.declared) this.learn(hinted, this.choices.length > 0 ? 3 : 16);
    if (context.files && PATH_NAME.test(name) && (!this.declared || this.choiceOf('string'))) this.learn('Path', 16);
    const text = this.choiceOf('string');
    if (text) text.oddness = Math.max(text.oddness, this.leastOddnessOf('string'));
    this.open =
      this.choices.every(({ kind, type }) => kind === 'undefined' || kind === 'null' || type.kind === 'literal') &&
      !this.declared;
    // Behind a wrapper of another package's, nothing is known of a parameter, not even its name.
    if (context.files && this.open && /^(args)?$/.test(name)) this.offer(typeOfKind('Path'), 8, Oddness.plausible);
    if (context.owner && !this.declared && !this.choiceOf('instance')) {
      this.offer({ kind: 'instance', name: context.owner }, this.open ? 4 : 1.5, Oddness.plausible);
    }
    for (const [kind, weight, oddness] of USUAL) {
      if (this.choices.some((choice) => choice.kind === kind && choice.type.kind !== 'literal')) continue;
      this.offer(
        typeOfKind(kind),
        this.open ? weight : weight * 0.03 + 0.05,
        this.open ? oddness : Oddness.unsupported,
      );
    }
  }

  /** A slot for a part of this one's values. */
  inner(name: string, declared: Type, used: Type): Slot {
    const slot = new Slot({ ...this.context, owner: undefined }, name, declared, used);
    slot.examples.push(...(this.context.samples?.get(name) ?? []));
    // The elements of `emails` go by its name.
    slot.suggest([...slot.examples, ...valuesNamed(name || this.name)]);
    return slot;
  }

  /** Takes those of `values` for natural that are of a kind which is ordinary here. */
  suggest(values: readonly Value[]): void {
    for (const value of values) {
      const choice = isNode(value) ? undefined : this.choiceFor(value, kindOfValue(value)!);
      if (choice?.oddness === Oddness.ordinary && choice.takesText(String(value))) this.naturals.add(value);
    }
  }

  /** A choice that the slot does not take on. */
  strayOf(kind: Exclude<Kind, 'instance'>): Choice {
    return new Choice(this, kind, typeOfKind(kind), 0, Oddness.unsupported);
  }

  pick(random: Random): Choice {
    return random.weighted(this.choices);
  }

  /** Whether to try `value`. The more often huge numbers have bogged the code down here, the rarer they get. */
  admits(value: Value, random: Random): boolean {
    return this.overloads === 0 || !isHuge(value) || random.chance(1 / (1 + this.overloads));
  }

  /** The most general choice of `kind`. */
  choiceOf(kind: Kind): Choice | undefined {
    let literal: Choice | undefined;
    for (const choice of this.choices) {
      if (choice.kind !== kind) continue;
      if (choice.type.kind !== 'literal') return choice;
      literal ??= choice;
    }
    return literal;
  }

  /** The choice that `value`, of `kind`, fits best. */
  choiceFor(value: Value, kind: Kind): Choice | undefined {
    let best: Choice | undefined;
    let bestFit = Number.NEGATIVE_INFINITY;
    for (const choice of this.choices) {
      if (choice.kind !== kind) continue;
      if (choice.type.kind === 'literal') {
        if (Object.is(choice.type.value, value)) return choice;
        continue;
      }
      const fit = isNode(value) && value.kind === 'object' ? choice.fitOf(value.entries) : 0;
      if (fit > bestFit) [best, bestFit] = [choice, fit];
    }
    return best;
  }

  /** Notes that the code is ready for values of `kind` here. */
  learn(kind: Exclude<Kind, 'instance'>, prior = 3): Choice {
    const known = this.choices.find((choice) => choice.kind === kind && choice.type.kind !== 'literal');
    const oddness = this.declared && kind !== 'Path' ? Oddness.plausible : this.leastOddnessOf(kind);
    if (!known) return this.offer(typeOfKind(kind), prior, oddness);
    known.oddness = Math.min(known.oddness, oddness);
    if (known.prior < prior) known.weight = known.prior = prior;
    return known;
  }

  learnInstance(name: string): void {
    const known = this.choices.find(({ type }) => type.kind === 'instance' && type.name === name);
    if (!known) this.offer({ kind: 'instance', name }, 6, this.declared ? Oddness.plausible : Oddness.ordinary);
    else if (!this.declared) known.oddness = Oddness.ordinary;
  }

  /** Takes in a value that the documentation passes here, and what it shows of the type. */
  showExample(value: Value): void {
    const kind = kindOfValue(value);
    if (kind === undefined || kind === 'instance') return;
    if (this.examples.length < 4 * MOST_SAMPLES) this.examples.push(value);
    const choice = this.learn(kind, 12);
    this.naturals.add(value);
    if (!isNode(value)) return;
    if (value.kind === 'array') for (const [i, item] of value.items.entries()) choice.item(i).showExample(item);
    if (value.kind !== 'object') return;
    for (const [key, item] of value.entries) {
      if (typeof key !== 'string') continue;
      choice.learnField(key);
      choice.field(key).showExample(item);
    }
  }

  remember(value: Value, random: Random): void {
    if (this.samples.includes(value)) return;
    if (this.samples.length < MOST_SAMPLES) this.samples.push(value);
    else this.samples[random.below(MOST_SAMPLES)] = value;
  }

  /** Where a path goes, any other string would name a file in whatever folder the tests are run from. */
  private leastOddnessOf(kind: Kind): number {
    return kind === 'string' && this.choiceOf('Path') ? Oddness.plausible : Oddness.ordinary;
  }

  private offer(type: Type, prior: number, oddness: number, used?: Type): Choice {
    const choice = new Choice(this, kindOfType(type)!, type, prior, oddness, used);
    this.choices.push(choice);
    return choice;
  }

  /** The alternatives of `type`, with names looked up. None if it is unknown. */
  membersOf(type: Type, depth = 0): Type[] {
    if (type.kind === 'unknown' || depth > 8) return [];
    if (type.kind === 'named') return this.membersOf(this.context.types[type.name] ?? UNKNOWN, depth + 1);
    return type.kind === 'union'
      ? type.of.slice(0, 200).flatMap((member) => this.membersOf(member, depth + 1))
      : [type];
  }
}

function isNamed(type: Type, name: string): boolean {
  if (type.kind === 'union') return type.of.some((member) => isNamed(member, name));
  return (type.kind === 'named' || type.kind === 'instance') && type.name === name;
}

/** What to try where nothing is known, how often, and how strange each is there. */
const USUAL = [
  ['number', 10, Oddness.ordinary],
  ['string', 8, Oddness.ordinary],
  ['boolean', 2.5, Oddness.ordinary],
  ['array', 2.5, Oddness.plausible],
  ['object', 2.5, Oddness.plausible],
  ['null', 1, Oddness.plausible],
  ['undefined', 0.7, Oddness.plausible],
  ['function', 0.7, Oddness.plausible],
] as const;

/** Whether it has been given a text in an example, or had one matched against a pattern. */
export const takesText = ({ examples, patterns }: Slot): boolean =>
  patterns.length > 0 || examples.some((example) => typeof example === 'string');
