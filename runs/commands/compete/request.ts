import path from 'node:path';
import { isFile, readText } from '../../../sandbox/paths.js';
import { checkOptions } from '../../config/check-options.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import type { Entrant } from '../../report/scoreboard.js';
import { millisecondsOf } from '../../score/options.js';

const USUAL_BUDGET_MS = 10_000;
const MOST_RUNS = 1000;

/** The classes that were named, and those of the list: one a line, with `#` at the start of a comment. */
export function classNames(named: readonly string[], list: string | undefined, cwd: string): string[] {
  if (list === undefined) return [...named];
  const file = path.resolve(cwd, list);
  const lines = isFile(file)
    ? readText(file)
        .split(/[\r\n]/)
        .map((line) => line.trim())
    : undefined;
  const listed = lines?.filter((line) => line !== '' && !line.startsWith('#'));
  if (listed?.length) return [...named, ...listed];
  throw new InputError(
    `--classes names ${list}, which ${lines ? 'lists no class' : 'is not a file'}.`,
    'Give a file with one class a line, or name a class with --class.',
  );
}

/** Each strategy with each budget. Where a list is empty, the settings decide. */
export function entrantsOf(strategies: readonly string[], budgets: readonly string[], settings: Settings): Entrant[] {
  const origin = { folder: '.', name: () => '--strategy' };
  const names = new Set(strategies.map((strategy) => checkOptions({ strategy }, origin).strategy!));
  const times = new Set(budgets.map((budget) => millisecondsOf(budget, '--budget')));
  if (names.size === 0) names.add(settings.strategy);
  if (times.size === 0)
    times.add(settings.budget ?? (settings.maxSequences === undefined ? USUAL_BUDGET_MS : undefined));
  return [...names].flatMap((strategy) =>
    [...times].map((ms) =>
      ms === undefined
        ? { label: strategy, strategy }
        : { label: `${strategy} ${ms / 1000}s`, strategy, budgetSeconds: ms / 1000 },
    ),
  );
}

export function runCount(runs = '1'): number {
  if (/^[1-9]\d*$/.test(runs) && Number(runs) <= MOST_RUNS) return Number(runs);
  throw new InputError(`--runs cannot be "${runs}".`, `Give a whole number from 1 to ${MOST_RUNS}.`);
}
