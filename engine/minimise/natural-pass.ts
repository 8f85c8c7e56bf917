import type { MethodPool } from '../catalog/method-pool.js';
import { type Site, sitesOf, withValueAt } from '../inputs/sites.js';
import { withInputs } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { type Entry, isNode, rewrite, type Value } from '../model/value.js';
import { PLAIN_WORDS } from '../slots/natural-values.js';
import { Oddness } from '../slots/slot.js';
import { stepsTowards } from './hunks.js';
import type { Pass } from './shrink.js';

const MOST_WHOLE = 6;
const MOST_COMPARED = 30;
const MOST_STEPS = 12;
const MOST_RENAMED = 5;
const SMALL_NUMBERS = [1, 2, 3, 4];

/** Proposes, for each value, what the docs and names suggest in its place, and those with the value worked in. */
export function naturalPass(pool: MethodPool): Pass {
  return function* (sequence, at) {
    const statement = sequence[at]!;
    const sites = sitesOf([statement], pool);
    for (const site of sites) {
      const others = sites.flatMap((other) => (other === site ? [] : [other.value]));
      for (const value of naturalValuesFor(site, others))
        yield sequence.with(at, withValueAt(statement, site.path, value));
    }
    yield* renamings(sequence, sites);
  };
}

function* naturalValuesFor({ value, slot }: Site, others: readonly Value[]): Generator<Value> {
  if (typeof value !== 'string' && typeof value !== 'number') return;
  const { naturals } = slot;
  const isRepeated = others.includes(value);
  if (naturals.rankOf(value) !== undefined && !isRepeated) return;
  const unused = <T extends Value>(all: readonly T[]) => all.filter((one) => one !== value && !others.includes(one));
  if (typeof value === 'number') {
    yield* unused(naturals.numbers).slice(0, 3);
    if (isRepeated || value === 0 || value === 1) yield* unused(SMALL_NUMBERS).slice(0, 2);
    if (naturals.strings.length > 0) yield* unused(naturals.strings).slice(0, 1);
    return;
  }
  const known = unused(naturals.strings.length > 0 ? naturals.strings : PLAIN_WORDS);
  const alike = known.toSorted((a, b) => sharedSigns(value, b) - sharedSigns(value, a));
  yield* new Set([...known.slice(0, 2), ...alike.slice(0, MOST_WHOLE - 2)]);
  const [nearest] = naturals.strings
    .slice(0, MOST_COMPARED)
    .map((model) => ({ ...stepsTowards(value, model), length: model.length }))
    .sort((a, b) => b.shared - a.shared || a.length - b.length);
  if (nearest && nearest.shared > 1) yield* nearest.steps.slice(0, MOST_STEPS);
  // What is special about a text is often a sign at one of its ends.
  const [, opening = '', ending = ''] = /^([^A-Za-z\d]*).*?([^A-Za-z\d]*)$/s.exec(value) ?? [];
  if (opening + ending === '' || slot.choiceOf('number')?.oddness === Oddness.ordinary) return;
  for (const text of known.slice(0, 2)) yield* [opening + text + ending, text + value];
  yield* [`foo${value}bar`, `${value}bar`, `foo${value}`];
}

/** Gives a made-up word or key a plain name, wherever it stands, as a key that is set must also be the one that is read. */
function* renamings(sequence: Sequence, sites: readonly Site[]): Generator<Sequence> {
  const used = JSON.stringify(
    sequence.flatMap(({ args }) => args),
    (_, part) => (typeof part === 'bigint' ? 0 : part),
  );
  const fresh = PLAIN_WORDS.slice(0, 3).find((word) => !used.includes(word)) ?? PLAIN_WORDS[0]!;
  const strange = sites.flatMap(({ value, slot }) => {
    if (typeof value === 'string')
      return (value.match(/[A-Za-z][A-Za-z\d]*|\d+/g) ?? []).filter((word) => !slot.naturals.knowsWord(word));
    if (!isNode(value) || value.kind !== 'object') return [];
    return value.entries.flatMap(([key]) => (typeof key === 'string' && /^\w\w?$/.test(key) ? key : []));
  });
  for (const word of [...new Set(strange)].slice(0, MOST_RENAMED)) {
    const renamed = (text: string) => text.replace(new RegExp(`(?<![A-Za-z\\d])${word}(?![A-Za-z\\d])`, 'g'), fresh);
    const rename = (value: Value): Value => {
      if (typeof value === 'string') return renamed(value);
      if (typeof value === 'number' && String(value) === word) return fresh;
      if (!isNode(value) || value.kind !== 'object') return value;
      const entries = value.entries.map(([key, item]): Entry => [typeof key === 'string' ? renamed(key) : key, item]);
      return new Set(entries.map(([key]) => key)).size === entries.length ? { ...value, entries } : value;
    };
    yield sequence.map((own) =>
      withInputs(
        own,
        own.receiver,
        own.args.map((arg) => rewrite(arg, rename)),
      ),
    );
  }
}

/** How many of the characters of `text` that are neither letters nor digits `other` has too, less those that it adds. */
function sharedSigns(text: string, other: string): number {
  const signs = [...new Set(other.replace(/[A-Za-z\d]/g, ''))];
  return signs.reduce((count, sign) => count + (text.includes(sign) ? 1 : -0.3), 0);
}
