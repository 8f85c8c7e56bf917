import { groupBy } from '../../../engine/group-by.js';
import {
  type Contest,
  FIGURES,
  type Figure,
  type Scoreboard,
  type ScoreboardRow,
  type Spread,
  type Standing,
} from '../../report/scoreboard.js';
import { ratiosOf, sum } from '../../score/formulas.js';

const AVERAGED: readonly Figure[] = ['statements', 'branches', 'mutants'];

export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
  return { median, least: sorted[0]!, most: sorted.at(-1)! };
}

/** Of several runs, each of which has a contest for one class or for several. */
export function standingOf(runs: readonly (readonly Contest[])[]): Standing {
  const figureOf = (figure: Figure, contests: readonly Contest[]) => {
    const values = contests.map((one) => ({ ...one, ...ratiosOf(one.measures), tests: one.suite.tests })[figure]);
    return sum(values) / (AVERAGED.includes(figure) ? values.length : 1);
  };
  const spreads = FIGURES.map((figure) => [figure, spreadOf(runs.map((run) => figureOf(figure, run)))]);
  return Object.fromEntries(spreads);
}

export function totalsOf(rows: readonly ScoreboardRow[]): Scoreboard['totals'] {
  return [...groupBy(rows, ({ entrant }) => entrant)].map(([entrant, own]) => {
    const bySeed = groupBy(
      own.flatMap(({ contests }) => contests),
      ({ seed }) => seed,
    );
    return { entrant, standing: standingOf([...bySeed.values()]) };
  });
}
