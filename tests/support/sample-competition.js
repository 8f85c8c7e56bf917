import { standingOf, totalsOf } from '../../runs/commands/compete/standings.js';

const ENTRANTS = [
  { label: 'auto 10s', strategy: 'auto', budgetSeconds: 10 },
  { label: 'randoop 10s', strategy: 'randoop', budgetSeconds: 10 },
];

function contest(seed, tenths, failure) {
  const count = (covered) => ({ covered: failure ? 0 : covered, total: 10 });
  const [statements, branches] = [count(10), count(tenths)];
  return {
    seed,
    measures: {
      statements,
      lines: statements,
      functions: statements,
      branches,
      mutants: { ...branches, reached: 9, run: 9 },
    },
    suite: { files: 1, tests: failure ? 0 : 4 * tenths, broken: [], flaky: [] },
    score2015: failure ? 0 : 1 + 0.6 * tenths,
    score2016: failure ? 0 : 1 + 0.6 * tenths,
    ...(failure ? { failure } : { page: `classes/seed-${seed}/Queue/index.html` }),
  };
}

/** Two entrants over three runs, on a class that works and on one called `failing`. */
export function sampleCompetition(failing = 'Socket') {
  const rows = ['Queue', failing].flatMap((name) =>
    ENTRANTS.map(({ label }, rank) => {
      const failure = name === failing ? `No test could be written for ${name}.` : undefined;
      const contests = [1, 2, 3].map((seed) => contest(seed, 6 + seed - 3 * rank, failure));
      return {
        name,
        file: `lib/${name}.js`,
        entrant: label,
        contests,
        standing: standingOf(contests.map((one) => [one])),
      };
    }),
  );
  const scoreboard = {
    entrants: ENTRANTS,
    runs: 3,
    withMutants: true,
    rows,
    totals: totalsOf(rows),
    unscored: ['Blank'],
  };
  return { package: 'queues', seed: 1, seconds: 130, scoreboard };
}
