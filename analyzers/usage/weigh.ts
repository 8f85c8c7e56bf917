import { isUniversal, type Kind, ownersOf } from '../builtins.js';
import { append, tally } from '../maps.js';
import type { ClassMatcher } from './classes.js';
import { CERTAIN, LIKELY, POSSIBLE, type Usage } from './usage.js';

/** A usage, and how much its evidence counts for the value in question. */
export type Source = readonly [Usage, number];

const MAX_CLASSES = 3;

/** Properties that give a built-in away. */
const TELLTALES: ReadonlyMap<string, Kind> = new Map(
  Object.entries({
    aborted: 'AbortSignal',
    byteLength: 'Uint8Array',
    byteOffset: 'Uint8Array',
    stack: 'Error',
    lastIndex: 'RegExp',
    ignoreCase: 'RegExp',
    searchParams: 'URL',
  }),
);

/**
 * Scores the kinds that a value may have, and lists the fields that it needs as an object. `peer` is the class
 * whose method takes the value: a method that reads its own class's fields from an argument expects another instance.
 */
export function weigh(sources: readonly Source[], classesWith: ClassMatcher, peer: string | undefined) {
  const scores = new Map<Kind, number>();
  const members = new Map<string, Source[]>();
  for (const [source, share] of sources) {
    // Squared, so that many far-off uses do not outvote one near at hand; the root, so that repeats do not.
    for (const [kind, votes] of source.votes)
      tally(scores, kind, share * share * Math.min(votes, Math.sqrt(CERTAIN * votes)));
    for (const [name, field] of source.fields) if (!isUniversal(name)) append(members, name, [field, share]);
  }

  const fields = new Map<string, Source[]>();
  const shareOf = (name: string) => Math.max(...members.get(name)!.map(([, share]) => share)) ** 2;
  const methods = new Set([...members.keys()].filter((name) => members.get(name)!.some(([field]) => field.call)));
  // Of the built-ins that have `slice`, the one that also has the other methods called is meant.
  const counts = new Map<Kind, number>();
  for (const name of methods) for (const kind of ownersOf(name)) tally(counts, kind);
  const suits = (kind: Kind) => counts.get(kind)!;
  let own = 0;
  for (const [name, parts] of members) {
    const owners = methods.has(name) ? ownersOf(name) : [];
    const best = Math.max(...owners.map(suits));
    const meant = owners.filter((kind) => suits(kind) === best);
    for (const kind of meant) tally(scores, kind, (CERTAIN * shareOf(name)) / meant.length);
    if (TELLTALES.has(name)) tally(scores, TELLTALES.get(name)!, CERTAIN * shareOf(name));
    if (owners.length === 0) own += LIKELY * shareOf(name);
    // A stub needs the methods that it shares with built-ins too, but not those of a string that it may also be.
    const isOfPrimitive = owners.some((kind) => kind === 'string' || kind === 'number' || kind === 'array');
    if (!isOfPrimitive && !name.startsWith('#')) fields.set(name, parts);
  }
  if (own > 0) {
    const support = Math.min(own, 3 * CERTAIN);
    const names = [...members.keys()].filter((name) => fields.has(name) || name.startsWith('#'));
    const called = names.filter((name) => methods.has(name));
    const matches = classesWith(
      names.filter((name) => !methods.has(name)),
      called,
    );
    const isBehaviour = called.length > 0 || names.some((name) => /^[_#]/.test(name));
    const tested = matches.filter(({ name }) => scores.has(`new ${name}`));
    const likely = matches.filter(({ name, fieldsUsed }) => isBehaviour || name === peer || fieldsUsed > 0.4);
    // Where `instanceof` names a class that has these members, they say nothing of plain objects.
    for (const { name } of tested) tally(scores, `new ${name}`, POSSIBLE);
    if (tested.length === 0) {
      tally(scores, 'object', support);
      const chosen = likely.some(({ name }) => name === peer) ? likely.filter(({ name }) => name === peer) : likely;
      for (const { name } of chosen.slice(0, MAX_CLASSES)) {
        tally(scores, `new ${name}`, support * (isBehaviour || name === peer ? 1.2 : 0.6));
      }
    }
  }
  if (![...scores.keys()].some((kind) => kind !== 'null')) {
    scores.clear();
    if (sources.some(([source]) => source.tested)) scores.set('boolean', POSSIBLE);
  }
  return { scores, fields };
}
