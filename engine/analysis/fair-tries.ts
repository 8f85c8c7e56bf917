import type { Method } from '../catalog/method.js';
import { Draft } from '../inputs/draft.js';
import type { Search } from '../search/search.js';
import type { Strategy } from '../strategies/strategy.js';

const FAIR_TRIES = 300;
const SHARE = 0.4;

/**
 * `strategy`, with tries of their own for the operations that have never gone through. A search for coverage soon
 * turns away from one whose code is covered, and it would then pass for hard to call.
 */
export function withFairTries(search: Search, strategy: Strategy): Strategy {
  const { random, catalog, calls } = search;
  return {
    step() {
      const owed = random.chance(SHARE) ? catalog.pool.methods.filter(isOwed) : [];
      const draft = new Draft();
      if (owed.length > 0 && calls.add(draft, random.pick(owed))) search.pursue(draft.statements, 'grow');
      else strategy.step();
    },
  };
}

function isOwed({ role, successes, calls }: Method): boolean {
  return role === 'target' && successes === 0 && calls < FAIR_TRIES;
}
