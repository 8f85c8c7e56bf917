import { nodesIn } from '../code/uses.js';
import { isObject, isPlainObject } from '../execute/exports.js';
import { type LiveSite, type Site, sitesOf, withSiteSet } from '../inputs/sites.js';
import { holdsDouble, isBaseClass, isDouble, usesDoubles } from '../model/double.js';
import { keyName } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import { type Answer, isNode, type Value } from '../model/value.js';
import type { ComparisonHint } from '../world.js';
import type { Entry } from './archive.js';
import type { Search } from './search.js';

const MOST_EXAMPLES = 8;

/** Tries one argument of `entry` as a collaborator, with doubles for the methods that the code calls on it. */
export function tryCollaborator(
  search: Search,
  entry: Entry,
  sites: readonly LiveSite[],
  hints: readonly ComparisonHint[],
): void {
  const candidates = search.world.outside.isOpen ? candidatesAmong(search, entry, sites, hints) : [];
  if (candidates.length === 0) return;
  const { site } = search.random.pick(candidates);
  const { sequence } = entry;
  const whole = asCollaborator(search, sequence, site);
  const attempt = whole === sequence ? undefined : search.pursue(whole, 'collaborators');
  if (attempt?.verdict !== 'sound') return;
  // Later calls start from it.
  for (const { value, slot } of sitesOf(attempt.execution.sequence, search.catalog.pool))
    if (slot === site.slot && holdsDouble(value) && slot.examples.length < MOST_EXAMPLES) slot.examples.push(value);
}

/** `sequence` with an object at `site` that has doubles for the methods which the code calls on it; itself if that is no way to test it. */
export function asCollaborator(search: Search, sequence: Sequence, site: Site): Sequence {
  const given = isNode(site.value) && site.value.kind === 'object' ? site.value.entries : [];
  const collaborator: Value = { kind: 'object', entries: given.filter(([, member]) => holdsDouble(member)) };
  const start = withSiteSet(sequence, site, collaborator);
  const whole = search.world.outside.isOpen ? search.doubles.grow(start, (node) => node === collaborator) : start;
  return usesDoubles(sequence) || needsDoubles(search, whole) ? whole : sequence;
}

/** What lacked a member or a class when the run failed, objects with plain callbacks for methods, and another package's objects. */
function candidatesAmong(
  { world, catalog }: Search,
  { sound }: Entry,
  sites: readonly LiveSite[],
  hints: readonly ComparisonHint[],
) {
  const { deferring } = catalog.pool.context;
  const miss = sound ? undefined : hints.findLast((hint) => hint.kind === 'miss' && (deferring || hint.called));
  const isPlainCallback = (value: Value) => isNode(value) && value.kind === 'callback' && !isDouble(value);
  return sites.filter(({ live, site: { value } }) => {
    if (miss?.kind === 'miss' && Object.is(live, miss.holder)) return true;
    if (
      !sound &&
      isNode(value) &&
      value.kind === 'object' &&
      value.entries.some(([key]) => /^[A-Z][a-z]/.test(keyName(key)))
    )
      return true;
    if (!isNode(value) || !deferring) return false;
    if (value.kind === 'object') return value.entries.some(([, member]) => isPlainCallback(member));
    const isInstance = value.kind === 'ref' && isObject(live) && !isPlainObject(live as unknown);
    return !sound && isInstance && world.probes.functionOf(Object.getPrototypeOf(live)?.constructor) < 0;
  });
}

/** What answers at once may as well be a plain callback. A result may pass for a promise only in code that has any. */
function needsDoubles({ catalog }: Search, sequence: Sequence): boolean {
  const isLate = ({ how, values }: Answer) =>
    how === 'resolve' ? catalog.pool.context.deferring : how === 'reply' && values[0] === null;
  const callbacks = nodesIn(
    sequence.flatMap(({ args }) => args),
    'callback',
  );
  return callbacks.some((part) => isBaseClass(part) || (isDouble(part) && part.body.answers.some(isLate)));
}
