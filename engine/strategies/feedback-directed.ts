import { Draft } from '../inputs/draft.js';
import { hashOf } from '../model/hash.js';
import type { StrategyFactory } from './strategy.js';

const MOST_REMEMBERED = 200_000;
const MOST_DUPLICATES = 20;

/**
 * The loop of Randoop and GRT: pick an operation, pick its inputs from the pools, join their sequences and add the
 * call. Which of GRT's components take part is the search's setup.
 */
export const feedbackDirected: StrategyFactory = (search) => {
  const seen = new Set<number>();
  let duplicates = 0;
  return {
    step() {
      // Nothing here follows up on what was new.
      search.news.length = 0;
      const method = search.guidance.pick();
      const draft = new Draft();
      if (!method || !search.calls.add(draft, method)) return;
      const hash = hashOf(draft.statements);
      // A subject with few possible sequences must still use up a budget that is counted in them.
      if (seen.has(hash) && ++duplicates < MOST_DUPLICATES) return;
      duplicates = 0;
      if (seen.size >= MOST_REMEMBERED) seen.clear();
      seen.add(hash);
      search.pursue(draft.statements, 'grow');
    },
  };
};
