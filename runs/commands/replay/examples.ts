import { groupBy } from '../../../engine/group-by.js';
import type { Change } from '../../report/report.js';

const MOST_EXAMPLES = 3;
/** In points of strangeness: what doubling the number of calls that differ alike is worth, and what a repeated operation costs. */
const WEIGHTS = { common: 0.15, sameOperation: 0.3 };

interface Candidate {
  readonly change: Change;
  readonly strangeness: number;
}

/** The least strange call for each of a few ways in which the results differ, the most realistic first. */
export function chooseExamples(candidates: readonly Candidate[]): Change[] {
  const ranked = candidates.toSorted((a, b) => a.strangeness - b.strangeness);
  const ways = Array.from(groupBy(ranked, ({ change }) => wayOf(change)).values(), (alike) => ({
    change: alike[0]!.change,
    rank: alike[0]!.strangeness - WEIGHTS.common * Math.log2(alike.length),
  }));
  const chosen: Change[] = [];
  const rankOf = ({ change, rank }: (typeof ways)[number]) =>
    rank + WEIGHTS.sameOperation * chosen.filter(({ operation }) => operation === change.operation).length;
  while (chosen.length < MOST_EXAMPLES && ways.length > 0)
    chosen.push(ways.sort((a, b) => rankOf(a) - rankOf(b)).shift()!.change);
  return chosen;
}

/** The operation, and the punctuation around the first place where the results part. */
function wayOf({ operation, before, now }: Change): string {
  let at = 0;
  while (at < before.length && before[at] === now[at]) at++;
  const around = (text: string) => text.slice(Math.max(0, at - 2), at + 1).replace(/[\p{L}\d]+/gu, 'a');
  return `${operation} ${around(before)} ${around(now)}`;
}
