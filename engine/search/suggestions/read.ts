import type { LiveSite } from '../../inputs/sites.js';
import type { Value } from '../../model/value.js';
import type { ComparisonHint } from '../../world.js';
import type { Search } from '../search.js';
import { compared } from './comparisons.js';
import { askedForClass, askedForType } from './kinds.js';
import { missed } from './misses.js';
import { matched, searched } from './searches.js';
import { type Suggestion, Suggestions } from './suggestions.js';

/** Turns what the code asked of its values into inputs to try, and teaches the slots on the way. */
export function leadsOf(search: Search, sites: readonly LiveSite[], hints: readonly ComparisonHint[]): Suggestion[] {
  const suggestions = new Suggestions(search, sites);
  const turns = new Map<number, number>();
  for (const [at, hint] of hints.entries()) {
    // A loop asks the same question over and over.
    const place = hint.kind === 'compare' ? -1 - hint.condition : hint.at;
    const turn = (turns.get(place) ?? 0) + 1;
    turns.set(place, turn);
    if (turn <= 6 || search.random.chance(3 / turn)) read(suggestions, hint, hints, at);
  }
  return suggestions.all;
}

/** What a member that was missing is compared with next, if anything. */
function wantedAfter(hints: readonly ComparisonHint[], at: number): Value {
  const next = hints.slice(at + 1, at + 5).find(({ kind }) => kind !== 'miss');
  const wanted = next?.kind === 'compare' && next.left === undefined ? next.right : undefined;
  return typeof wanted === 'string' || typeof wanted === 'number' ? wanted : undefined;
}

function read(suggestions: Suggestions, hint: ComparisonHint, hints: readonly ComparisonHint[], at: number): void {
  switch (hint.kind) {
    case 'compare':
      compared(suggestions, hint.left, hint.right, hint.condition);
      compared(suggestions, hint.right, hint.left, hint.condition);
      break;
    case 'typeof':
      askedForType(suggestions, hint.value, hint.type);
      break;
    case 'instanceof':
      askedForClass(suggestions, hint.value, hint.of);
      break;
    case 'miss':
      if (typeof hint.key === 'string' || typeof hint.key === 'number')
        missed(suggestions, hint.holder, hint.key, hint.called, wantedAfter(hints, at));
      break;
    case 'search':
      searched(suggestions, hint.whole, hint.part, hint.method);
      break;
    case 'match':
      matched(suggestions, hint.pattern, hint.text);
  }
}
