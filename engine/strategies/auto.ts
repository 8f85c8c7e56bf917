import { Draft } from '../inputs/draft.js';
import { shrink } from '../minimise/shrink.js';
import type { Sequence } from '../model/sequence.js';
import type { Entry } from '../search/archive.js';
import { appendCall, bulkCall, changeArgument, changeCalls, type Edit, stacked } from '../search/edits.js';
import { solveEquation } from '../search/equations.js';
import { Frontier } from '../search/frontier.js';
import { followHints } from '../search/hints.js';
import type { Search } from '../search/search.js';
import type { StrategyFactory } from './strategy.js';

interface Arm {
  /** Its share of the effort while nothing tells the arms apart. */
  readonly share: number;
  readonly pull: () => void;
  weight: number;
  gain: number;
  effort: number;
  pulls: number;
}

const PULLS_PER_ROUND = 400;
const MEMORY = 0.9;
const BREADTH = 0.5;
const FOLLOWING = 0.06;
/** The share of steps that go to routes which have only refused. One such step runs about ten sequences. */
const UNSTICKING = 0.08;
const MOST_NEWS = 400;
const SMALL = 20;
const TRIM_RIVALS = 6;
const TRIM_TRIES = 40;

/** GRT's loop, with edits of the archive and hints from the code, moving its effort to whatever is finding branches. */
export const auto: StrategyFactory = (search) => {
  const frontier = new Frontier(search);
  const { random, counts, news } = search;
  const trimmed = new WeakSet<Entry>();
  const editing = (heuristic: string, pick: () => Entry | undefined, edit: Edit) => () => {
    const base = pick();
    const edited = base && search.affords(base) && stacked(search, base, edit);
    if (edited && edited !== base) search.pursue(edited.sequence, heuristic);
  };
  const arm = (share: number, pull: () => void): Arm => ({ share, pull, weight: share, gain: 0, effort: 0, pulls: 0 });
  const arms = [
    arm(24, () => grow(search)),
    arm(2, () => solveEquation(search)),
    arm(
      20,
      editing('edit arguments', () => frontier.pickAny(), changeArgument),
    ),
    arm(
      16,
      editing('edit calls', () => frontier.pickAny(), changeCalls),
    ),
    arm(
      20,
      editing('approach', () => frontier.pickClose(), changeArgument),
    ),
    arm(
      3,
      editing('bulk calls', () => frontier.pickAny(), bulkCall),
    ),
    arm(14, () => trim(search, trimmed)),
    arm(12, () => {
      const base = frontier.pickAny();
      if (base && search.affords(base)) followHints(search, base, 8);
    }),
  ];

  let pulls = 0;
  return {
    step() {
      if (news.length > MOST_NEWS) news.splice(0, news.length - MOST_NEWS);
      // Every operation gets a turn before any is gone into deeply.
      if (search.guidance.isOpening || (search.guidance.untried > 0 && random.chance(BREADTH))) {
        grow(search);
        return;
      }
      const fresh = random.chance(FOLLOWING) ? news.pop() : undefined;
      if (fresh && search.affords(fresh)) {
        followUp(search, fresh);
        return;
      }
      const stuck = search.responses.isStuck && random.chance(UNSTICKING) ? search.responses.pickStuck() : undefined;
      if (stuck) {
        followHints(search, stuck, 6);
        return;
      }
      const chosen = random.weighted(arms);
      const { covered, progress, effort } = counts;
      chosen.pull();
      chosen.gain += Math.min(3, counts.covered - covered) + 0.05 * Math.min(3, counts.progress - progress);
      chosen.effort += counts.effort - effort + 5;
      chosen.pulls++;
      if (++pulls % PULLS_PER_ROUND === 0) reweigh(arms);
    },
  };
};

/** One step of GRT, with the code's questions about its inputs listened to now and then. */
function grow(search: Search): void {
  const { isOpening } = search.guidance;
  const method = search.guidance.pick();
  const draft = new Draft();
  if (!method || !search.calls.add(draft, method)) return;
  const attempt = search.pursue(draft.statements, 'grow');
  const listen = method.calls < 12 || (method.successes === 0 && method.calls % 8 === 0);
  if (attempt && attempt.verdict !== 'invalid' && listen) followHints(search, attempt.entry(), isOpening ? 0 : 4);
}

/** What has just made progress is the likeliest start for more. */
function followUp(search: Search, entry: Entry): void {
  followHints(search, entry, 12);
  for (let i = 0; i < 8; i++) {
    const edited = (i < 4 && entry.types.some(Boolean) ? appendCall : changeArgument)(search, entry);
    if (edited !== entry) search.pursue(edited.sequence, 'follow up');
  }
}

/** Shrinks one of the archive's larger sequences. Small ones run faster, and an edit is likelier to hit what matters. */
function trim(search: Search, trimmed: WeakSet<Entry>): void {
  const { archive, random } = search;
  if (archive.reached.length === 0) return;
  let [target, dearest] = [-1, SMALL];
  for (let i = 0; i < TRIM_RIVALS; i++) {
    const id = random.pick(archive.reached);
    const rival = archive.best[id]!;
    if (rival.cost >= dearest && rival.sound && !trimmed.has(rival)) [target, dearest] = [id, rival.cost];
  }
  search.counts.effort += 2 * TRIM_RIVALS;
  const entry = archive.best[target];
  if (!entry || !search.affords(entry)) return;
  const accept = (proposal: Sequence) => {
    const { cost } = archive.best[target]!;
    const attempt = search.attempt(proposal, 'trim');
    return attempt !== undefined && attempt.cost < cost && archive.best[target] === attempt.entry();
  };
  shrink(entry.sequence, accept, TRIM_TRIES);
  trimmed.add(archive.best[target]!);
}

/** Gives each arm effort in proportion to its share and its recent gain for its effort, within bounds. */
function reweigh(arms: readonly Arm[]): void {
  const sum = (of: (arm: Arm) => number) => arms.reduce((total, arm) => total + of(arm), 0);
  const mean = (sum(({ gain }) => gain) + 1) / sum(({ effort }) => effort);
  for (const arm of arms) {
    const merit = (arm.gain + 0.5) / (arm.effort * mean + 0.5);
    const effortPerPull = (arm.effort + 100) / (arm.pulls + 1);
    arm.weight = (arm.share * Math.min(3, Math.max(0.4, merit))) / effortPerPull;
    arm.gain *= MEMORY;
    arm.effort *= MEMORY;
    arm.pulls *= MEMORY;
  }
}
