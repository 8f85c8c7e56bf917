import type { Constants, Pattern } from '../model/facts.js';
import type { Random } from '../random.js';
import { WeightedList } from '../weighted-list.js';
import { patternSampler } from './pattern-strings.js';

export type Sampler = NonNullable<ReturnType<typeof patternSampler>>;

const MOST_LEARNT = 200;
const samplers = new Map<string, Sampler | undefined>();

export function samplerOf(pattern: Pattern): Sampler | undefined {
  const key = `${pattern.flags}/${pattern.source}`;
  if (!samplers.has(key)) {
    if (samplers.size > 2000) samplers.clear();
    samplers.set(key, patternSampler(pattern));
  }
  return samplers.get(key);
}

/** A bounded bag: once it is full, a newcomer takes a random place. */
export class Bag<T> {
  readonly items: T[] = [];

  constructor(private readonly capacity: number) {}

  add(item: T, random: Random): void {
    if (this.items.includes(item)) return;
    if (this.items.length < this.capacity) this.items.push(item);
    else this.items[random.below(this.capacity)] = item;
  }
}

/** The constants of the package, or of one operation, with those that turn up while it runs. */
export class Vocabulary {
  readonly patterns: Pattern[] = [];
  readonly learnt = new Bag<string>(MOST_LEARNT);
  private readonly numbers: WeightedList<number>;
  private readonly strings: WeightedList<string>;
  private readonly names: WeightedList<string>;
  private readonly sources = new Set<string>();

  constructor(constants: Constants) {
    this.numbers = WeightedList.of(constants.numbers);
    this.strings = WeightedList.of(constants.strings.filter(({ value }) => value.length <= 60));
    this.names = WeightedList.of(constants.names);
    for (const pattern of constants.patterns) this.addPattern(pattern);
  }

  addPattern(pattern: Pattern): void {
    if (this.sources.has(pattern.source) || this.patterns.length >= MOST_LEARNT) return;
    this.sources.add(pattern.source);
    this.patterns.push(pattern);
  }

  number(random: Random): number | undefined {
    return this.numbers.items.length > 0 ? this.numbers.pick(random) : undefined;
  }

  string(random: Random): string | undefined {
    const { items } = this.learnt;
    if (items.length > 0 && (this.strings.items.length === 0 || random.chance(0.35))) return random.pick(items);
    return this.strings.items.length > 0 ? this.strings.pick(random) : undefined;
  }

  name(random: Random): string | undefined {
    return this.names.items.length > 0 ? this.names.pick(random) : undefined;
  }

  pattern(random: Random): Pattern | undefined {
    return this.patterns.length > 0 ? random.pick(this.patterns) : undefined;
  }
}
