import { type Site, sitesOf, withSiteSet } from '../../inputs/sites.js';
import type { Sequence } from '../../model/sequence.js';
import { isNode, type Value } from '../../model/value.js';
import type { Search } from '../../search/search.js';
import { edgeNumbers } from './numbers.js';
import { towardsPrototype } from './prototypes.js';
import { LOOKALIKES, MARKS } from './texts.js';

const MOST_SITES = 6;
const MOST_IN_A_ROW = 2;
const PROTOTYPE_TRIES = 6;

/**
 * Goes through every edge value in every place of one sequence, a single change at a time, and then starts on another.
 * Random changes come to a given sign in a given place only after many repeats of the others.
 */
export class Sweep {
  private start: Sequence = [];
  private changes: (readonly [Site, Value])[] = [];

  private streak = 0;

  constructor(private readonly search: Search) {}

  /** `pick` gives the sequence to start on when the last is done. */
  next(pick: () => Sequence): Sequence {
    const { random, catalog } = this.search;
    if (this.changes.length === 0) {
      this.start = pick();
      const sites = sitesOf(this.start, catalog.pool).slice(-MOST_SITES);
      this.changes = random.shuffled(sites.flatMap((site) => this.edgesFor(site).map((edge) => [site, edge] as const)));
    }
    const { start } = this;
    const [site, value] = this.changes.pop() ?? [];
    return site ? withSiteSet(start, site, value) : start;
  }

  /** Where change after change breaks a law, the start is at fault, and more would only make the law look false. */
  record(hasBroken: boolean): void {
    this.streak = hasBroken ? this.streak + 1 : 0;
    if (this.streak >= MOST_IN_A_ROW) [this.changes, this.streak] = [[], 0];
  }

  private edgesFor(site: Site): Value[] {
    const { value, slot } = site;
    if (typeof value === 'number') return edgeNumbers(site);
    const isChoice = slot.choiceFor(value, 'string')?.type.kind === 'literal' && slot.declared;
    if (isChoice || (typeof value !== 'string' && !isNode(value))) return [];
    const hostile = Array.from({ length: PROTOTYPE_TRIES }, () => towardsPrototype(site, this.search.random));
    const others = typeof value === 'string' ? edgeTexts(value) : edgeKeys(site);
    return [...others, ...hostile.filter((one) => one !== undefined)];
  }
}

function edgeTexts(text: string): string[] {
  const [head, tail] = text.length > 1 ? [text.slice(0, text.length >> 1), text.slice(text.length >> 1)] : ['a', 'b'];
  // A structured text is often cut short at one of its separators.
  const cuts = [...text.matchAll(/\W+/g)]
    .slice(0, MOST_SITES)
    .flatMap(({ 0: signs, index }) => [text.slice(index), text.slice(index + 1), text.slice(0, index + signs.length)]);
  return ['', ...LOOKALIKES, ...cuts, ...MARKS.map((mark) => head + mark + tail)];
}

function edgeKeys({ value, slot }: Site): Value[] {
  if (!isNode(value) || value.kind !== 'object' || !slot.choiceFor(value, 'object')?.isDictionary) return [];
  const [first, ...rest] = value.entries;
  const keys = first ? edgeTexts('').filter((key) => !value.entries.some(([own]) => own === key)) : [];
  return keys.map((key) => ({ ...value, entries: [[key, first![1]], ...rest] }));
}
