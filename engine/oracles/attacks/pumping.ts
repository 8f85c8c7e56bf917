import { textSitesOf, withSiteSet } from '../../inputs/sites.js';
import { samplerOf } from '../../inputs/vocabulary.js';
import type { Sequence } from '../../model/sequence.js';
import type { OracleContext } from '../context.js';
import { FEW } from '../faults/backtracking.js';

/** `sequence` with a piece of one of its texts repeated, and an end that makes a pattern go back and try again. */
export function pumped(
  sequence: Sequence,
  { search: { random, catalog, lexicon } }: OracleContext,
): Sequence | undefined {
  const sites = textSitesOf(sequence, catalog.pool);
  if (sites.length === 0) return undefined;
  const site = random.pick(sites);
  const { value, slot, method } = site;
  // A text that matches gets further into a pattern than the search's simplest.
  const patterns = slot.patterns.length > 0 ? slot.patterns : lexicon.of(method).patterns;
  const sampler = patterns.length > 0 && random.chance(0.7) ? samplerOf(random.pick(patterns)) : undefined;
  const text = sampler?.match(random) || value;
  const at = random.below(Math.min(text.length, 16) || 1);
  const end = at + random.between(1, 2);
  const tail = random.chance(0.3) ? text.slice(end, end + 8) : '';
  const changed = text.slice(0, at) + text.slice(at, end).repeat(FEW) + tail + random.pick(['!', '!', '\0']);
  return withSiteSet(sequence, site, changed);
}
