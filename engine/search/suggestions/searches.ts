import { isObject } from '../../execute/exports.js';
import { samplerOf } from '../../inputs/vocabulary.js';
import { isNode, type Value } from '../../model/value.js';
import { isSourceOf } from './substitutions.js';
import type { Suggestions } from './suggestions.js';

export function searched(suggestions: Suggestions, whole: unknown, part: unknown, method: string): void {
  const { random, lexicon } = suggestions.search;
  for (const { site, live } of suggestions.sites) {
    const { value } = site;
    if (Object.is(live, part) && (typeof whole === 'string' || Array.isArray(whole)) && whole.length > 0) {
      const item: unknown = random.pick<unknown>(whole);
      if (!isObject(item) && typeof item !== 'symbol') suggestions.offer(site, 3, () => item as Value);
    } else if (
      typeof value === 'string' &&
      typeof part === 'string' &&
      typeof whole === 'string' &&
      isSourceOf(value, whole)
    ) {
      if (part.length < 40) lexicon.of(site.method).learnt.add(part, random);
      const start = Math.max(0, value.toLowerCase().indexOf(whole.toLowerCase()));
      const at =
        start + (method === 'startsWith' ? 0 : method === 'endsWith' ? whole.length : random.between(0, whole.length));
      suggestions.offer(site, 3, () => value.slice(0, at) + part + value.slice(at));
      if (method === 'split')
        suggestions.offer(site, 3, () => value + part + (random.chance(0.5) ? value : String(random.below(10))));
    } else if (
      live === whole &&
      isNode(value) &&
      value.kind === 'array' &&
      !isObject(part) &&
      typeof part !== 'symbol'
    ) {
      suggestions.offer(site, 3, () => ({ kind: 'array', items: [...value.items, part as Value] }));
    }
  }
}

export function matched(suggestions: Suggestions, { source, flags }: RegExp, text: string): void {
  const { random, lexicon } = suggestions.search;
  const pattern = { source, flags };
  const sampler = samplerOf(pattern);
  if (!sampler) return;
  for (const { site } of suggestions.sites) {
    const { value, slot } = site;
    if (typeof value !== 'string' || !isSourceOf(value, text)) continue;
    lexicon.of(site.method).addPattern(pattern);
    const whole = value.trim().length === text.trim().length;
    const anchored = source.includes('^') && source.length > 8;
    if (whole && anchored && slot.patterns.length < 24 && !slot.patterns.some((known) => known.source === source))
      slot.patterns.push(pattern);
    const at = Math.max(0, value.toLowerCase().indexOf(text.toLowerCase()));
    const sample = () => (random.chance(0.85) ? sampler.match(random) : sampler.nearMiss(random));
    suggestions.offer(site, 3, () => value.slice(0, at) + sample() + value.slice(at + text.length));
    if (!anchored)
      suggestions.offer(site, 1, () => value.slice(0, at + text.length) + sample() + value.slice(at + text.length));
  }
}
