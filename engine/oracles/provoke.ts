import { type Site, sitesOf, withValueAt } from '../inputs/sites.js';
import { samplerOf } from '../inputs/vocabulary.js';
import { reindexed } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { isNode, type Value } from '../model/value.js';
import type { Random } from '../random.js';
import type { OracleContext } from './context.js';
import { FEW } from './faults/backtracking.js';
import { PLANTED } from './faults/pollution.js';

const ROUTES = [['__proto__'], ['__proto__'], ['constructor', 'prototype']];
const EDGES = [0, 0, -1, -2, 0.5, 1.5, 2.5, -1.5, -10.25, 0.125];
const SYMBOL_KEYED: Value = {
  kind: 'object',
  entries: [
    [{ registered: 'a' }, 1],
    [{ registered: 'b' }, 2],
  ],
};
const EMPTY = { kind: 'object', entries: [] } as const;
const AWKWARD: readonly Value[] = [
  null,
  null,
  undefined,
  EMPTY,
  SYMBOL_KEYED,
  SYMBOL_KEYED,
  { ...EMPTY, bare: true },
  { kind: 'array', items: [] },
  { kind: 'array', items: [null] },
];

/** `sequence` with a value or two of the sort that bugs hide behind, and that coverage gives no reason to try. */
export function provoked(sequence: Sequence, context: OracleContext): Sequence {
  const { random, catalog } = context.search;
  let result = sequence;
  do {
    const sites = sitesOf(result, catalog.pool);
    if (sites.length === 0) break;
    // The later of two, as the last call is the one that is judged.
    const site = sites[Math.max(random.below(sites.length), random.below(sites.length))]!;
    result = result.with(site.statement, withValueAt(result[site.statement]!, site.path, awkwardFor(site, context)));
  } while (random.chance(0.3));
  return result;
}

/** One sequence after the other, so that the operands of two comparisons can be chained. */
export function joined(first: Sequence, second: Sequence): Sequence {
  return [...first, ...second.map((statement) => reindexed(statement, (index) => index + first.length))];
}

/** `sequence` with its last call made again and again, which empties a container or fills it up. */
export function repeated(sequence: Sequence, random: Random): Sequence {
  return [...sequence, ...Array.from({ length: random.between(1, 4) }, () => sequence.at(-1)!)];
}

function awkwardFor({ value, slot }: Site, { search: { random }, handled }: OracleContext): Value {
  if (handled.takesAnything(slot) && random.chance(0.5)) return random.pick(AWKWARD);
  if (typeof value === 'number') return awkwardNumber(value, random);
  const route = [...random.pick(ROUTES), PLANTED];
  if (typeof value === 'string') return random.chance(0.7) ? withPath(value, route, random) : cutShort(value, random);
  if (!isNode(value)) return value;
  if (value.kind === 'object')
    return route.reduceRight<Value>((inner, key) => ({ ...EMPTY, entries: [[key, inner]] }), 1);
  if (value.kind !== 'array') return value;
  return { kind: 'array', items: random.chance(0.5) && typeof value.items[0] === 'string' ? route : [] };
}

function awkwardNumber(value: number, random: Random): number {
  // A ratio stays one, as it is the digits of its fraction that get lost.
  if (value > 0 && value <= 1 && random.chance(value < 1 ? 0.6 : 0.2)) return random.between(1, 999) / 1000;
  return random.chance(0.5) ? random.pick(EDGES) : random.between(-300, 999) / random.pick([1, 1000]);
}

/** `sequence` with a piece of one of its texts repeated, and an end that makes a pattern go back and try again. */
export function pumped(
  sequence: Sequence,
  { search: { random, catalog, lexicon } }: OracleContext,
): Sequence | undefined {
  const sites = sitesOf(sequence, catalog.pool).filter(({ value }) => typeof value === 'string');
  if (sites.length === 0) return undefined;
  const { statement, path, value, slot, method } = random.pick(sites);
  // A text that matches gets further into a pattern than the search's simplest.
  const patterns = slot.patterns.length > 0 ? slot.patterns : lexicon.of(method).patterns;
  const sampler = patterns.length > 0 && random.chance(0.7) ? samplerOf(random.pick(patterns)) : undefined;
  const text = sampler?.match(random) || (value as string);
  const at = random.below(Math.min(text.length, 16) || 1);
  const end = at + random.between(1, 2);
  const tail = random.chance(0.3) ? text.slice(end, end + 8) : '';
  const changed = text.slice(0, at) + text.slice(at, end).repeat(FEW) + tail + random.pick(['!', '!', '\0']);
  return sequence.with(statement, withValueAt(sequence[statement]!, path, changed));
}

/** The start or the end of `text`, which is often nothing at all. */
function cutShort(text: string, random: Random): string {
  const at = random.below(text.length + 1);
  return random.pick(['', text.slice(0, at), text.slice(at)]);
}

/** `text` with a path to a prototype in the place of one of its words, or of all of it. */
function withPath(text: string, route: readonly string[], random: Random): string {
  const [head, ...rest] = route;
  const path = random.pick([
    route.join('.'),
    route.join('.'),
    route.join('/'),
    head + rest.map((key) => `[${key}]`).join(''),
    route.reduceRight((inner, key) => `{"${key}":${inner}}`, '1'),
    head!,
    PLANTED,
  ]);
  const words = [...text.matchAll(/[A-Za-z_]\w*/g)];
  if (words.length === 0 || random.chance(0.3)) return path;
  const { 0: word, index } = random.pick(words);
  return text.slice(0, index) + path + text.slice(index + word.length);
}
