import { isObject } from '../../execute/exports.js';
import { tidy } from '../../inputs/numbers.js';
import { isNode, type Node, type Value } from '../../model/value.js';
import { textSuggestions } from './substitutions.js';
import { OPEN, type Suggestions } from './suggestions.js';

/** The code compared `seen`, which may come from an input, with `wanted`. */
export function compared(suggestions: Suggestions, seen: unknown, wanted: unknown, condition: number): void {
  if (isObject(wanted) || typeof wanted === 'symbol' || Object.is(seen, wanted)) return;
  const { random, archive, lexicon } = suggestions.search;
  const weight = archive.covered[condition] ? 1 : OPEN;
  const goal = wanted as Value;
  for (const { site, live } of suggestions.sites) {
    const { value } = site;
    if (Object.is(live, seen)) {
      suggestions.offer(site, weight, () => goal, condition);
      if (typeof goal === 'number') suggestions.offer(site, weight / 2, () => goal + (random.chance(0.5) ? 1 : -1));
      if (typeof goal === 'string' && goal.length < 40 && site.value !== undefined)
        lexicon.of(site.method).learnt.add(goal, random);
    } else if (typeof seen === 'number' && typeof goal === 'number') {
      // The operand may be a linear function of this input, or its length.
      const gap = goal - seen;
      if (typeof value === 'number' && weight === OPEN) {
        suggestions.offer(site, 2, () => tidy(value + gap / random.pick([1, -1, 1, -1, 2, -2, 3, 10])), condition);
        if (seen !== 0) suggestions.offer(site, 1, () => tidy((value * goal) / seen), condition);
      } else if (isNode(value) && value.kind === 'array' && value.items.length === seen && goal >= 0 && goal < 70) {
        suggestions.offer(site, weight / 2, () => resized(value, Math.floor(goal) + random.below(2)), condition);
      }
    }
    if (typeof value !== 'string' || value === seen) continue;
    for (const make of textSuggestions(random, value, seen, goal)) suggestions.offer(site, weight / 2, make, condition);
  }
  if (weight === OPEN && typeof goal === 'string' && goal.length < 40) lexicon.all.learnt.add(goal, random);
}

function resized(array: Node & { kind: 'array' }, length: number): Value {
  const { items } = array;
  const counting = items.length === 0 || typeof items[0] === 'number';
  return {
    kind: 'array',
    items: Array.from({ length }, (_, i) => (i < items.length || !counting ? items[i % items.length] : i + 1)),
  };
}
