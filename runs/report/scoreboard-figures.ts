// What the terminal and the page both say about a scoreboard.
import { counted, grouped, percent } from '../words.js';
import {
  FIGURES,
  type Figure,
  type Scoreboard,
  type ScoreboardRow,
  type Spread,
  type SuiteHealth,
} from './scoreboard.js';

const ADVICE: Readonly<Record<string, string>> = {
  connect: 'If it needs that service, and mutants can do no harm there, pass --allow-services.',
  write: 'Tests may write only to the package, os.homedir() and os.tmpdir().',
  listen: 'Put the socket in os.tmpdir().',
  process: 'Tests may start no program but Node, since no other can be contained.',
  exit: 'Tests may signal only the processes that they started.',
};

/** Enough parts that `percent` rounds a ratio as it does a count. */
const PARTS = 1e9;

export const HEADINGS: Record<Figure, string> = {
  statements: 'Statements',
  branches: 'Branches',
  mutants: 'Mutants',
  tests: 'Tests',
  score2015: '2015',
  score2016: '2016',
};

export function figuresOf({ withMutants }: Scoreboard): Figure[] {
  return FIGURES.filter((figure) => withMutants || figure !== 'mutants');
}

export function isRatio(figure: Figure): boolean {
  return figure === 'statements' || figure === 'branches' || figure === 'mutants';
}

export function figureText(figure: Figure, value: number): string {
  if (isRatio(figure)) return percent({ covered: Math.round(value * PARTS), total: PARTS });
  return figure === 'tests' ? grouped(Math.round(value)) : value.toFixed(2).replace(/^-(0\.00)$/, '$1');
}

/** From the least to the most. Empty where the runs agree. */
export function rangeText(figure: Figure, { least, most }: Spread): string {
  const [from, to] = [least, most].map((value) => figureText(figure, value).replace('%', ''));
  return from === to ? '' : `${from}–${to}`;
}

/** Each thing that went wrong in a row's runs, once. */
export function troublesOf({ contests }: ScoreboardRow): string[] {
  return [...new Set(contests.flatMap(({ failure, suite }) => (failure === undefined ? ailmentsOf(suite) : failure)))];
}

export function ailmentsOf({ broken, flaky, refused = [] }: SuiteHealth): string[] {
  // One line for each kind, since a file may try the same in every test.
  const kinds = new Map(refused.map((one) => [`${one.kind} ${one.file}`, one]));
  return [
    ...[...kinds.values()].map(({ file, kind, what }) => `${file} was refused \`${what}\`. ${ADVICE[kind] ?? ''}`),
    ...broken.map(({ file, reason }) => `${file} is broken: ${reason}`),
    ...flaky.map(({ file, title, failures }) => `${file}: ${title} failed in ${counted(failures, 'run')}`),
  ];
}

/** How to read the table. */
export function legendOf({ runs, withMutants, unscored, interrupted, rows }: Scoreboard): string[] {
  const contests = rows.flatMap((row) => row.contests);
  const revealing = rows.filter((row) => row.contests.some(({ suite }) => suite.revealsFault)).map(({ name }) => name);
  return [
    ...(interrupted ? ['Interrupted: only the classes that were finished are listed.'] : []),
    ...(runs > 1 ? [`Medians of ${runs} runs, with the least and the most where they differ.`] : []),
    ...(withMutants ? [] : ['Mutants were left out, and add nothing to the scores.']),
    ...(contests.some(({ measures: { mutants } }) => mutants && mutants.run < mutants.reached)
      ? ['Mutation scores are estimated from a sample.']
      : []),
    ...(contests.some(({ suite }) => suite.revealsFault !== undefined)
      ? [`The real fault is revealed by: ${[...new Set(revealing)].join(', ') || 'no suite'}.`]
      : []),
    ...(unscored.length > 0 ? [`Not scored, for having no code of their own: ${unscored.join(', ')}.`] : []),
  ];
}
