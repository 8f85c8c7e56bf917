import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { type Site, sitesOf, withSiteSet } from '../inputs/sites.js';
import type { Sequence } from '../model/sequence.js';
import type { ComparisonHint } from '../world.js';
import type { Search } from './search.js';

/** How far the second of two whole numbers is moved in search of a whole solution. */
const FARTHEST = 2000;

/**
 * Takes an open comparison of numbers for linear in two of the inputs, measures their slopes, and solves it. Changing
 * one input at a time stalls where no single step gets nearer, as in `37 * a - 11 * b === c`.
 */
export function solveEquation(search: Search): void {
  const { archive, random, catalog } = search;
  const open: number[] = [];
  for (let id = 0; id < archive.closest.length; id++) if (archive.closest[id]) open.push(id);
  if (open.length === 0) return;
  const condition = random.pick(open);
  const entry = archive.closest[condition]!;
  const sites = sitesOf(entry.sequence, catalog.pool).filter(({ value }) => Number.isFinite(value));
  const gap = sites.length > 0 && search.affords(entry) ? gapAt(search, entry.sequence, condition) : 0;
  if (!gap) return;
  const [first, second] = random
    .shuffled(sites)
    .slice(0, 6)
    .map((site) => ({ site, slope: gapAt(search, moved(entry.sequence, site, 1), condition) - gap }))
    .filter(({ slope }) => slope);
  if (!first) return;

  const direction = random.pick([1, -1]);
  const restAfter = (steps: number) => gap + (second?.slope ?? 0) * direction * steps;
  let steps = 0;
  while (second && steps < FARTHEST && restAfter(steps) % first.slope !== 0) steps++;
  if (steps === FARTHEST) steps = 0;
  const base = second ? moved(entry.sequence, second.site, direction * steps) : entry.sequence;
  search.pursue(moved(base, first.site, -restAfter(steps) / first.slope), 'equations');
}

function moved(sequence: Sequence, site: Site, by: number): Sequence {
  return withSiteSet(sequence, site, (site.value as number) + by);
}

/** The left operand less the right, where `condition` last failed. NaN if it did not, or they are no numbers. */
function gapAt(search: Search, sequence: Sequence, condition: number): number {
  if (search.runner.hazards.forbids(sequence)) return Number.NaN;
  const hints: ComparisonHint[] = [];
  search.world.probes.hints = hints;
  search.runner.run(sequence, LONG_ALLOWANCE / 20);
  search.world.probes.hints = undefined;
  const hint = hints.findLast((one) => one.kind === 'compare' && one.condition === condition);
  return hint?.kind === 'compare' && typeof hint.left === 'number' && typeof hint.right === 'number'
    ? hint.left - hint.right
    : Number.NaN;
}
