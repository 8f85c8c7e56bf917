import { groupBy } from '../../../engine/group-by.js';
import type { HardFunction, PackageAnalysis } from '../../commands/analyze/analysis.js';
import { visible } from '../../visible.js';
import { counted, grouped, percent } from '../../words.js';
import { indented, section, wrapped } from '../summary/layout.js';
import type { Terminal } from '../terminal.js';
import { line, some } from './table.js';

const MOST_SHOWN = 8;

/** The answer to "what will be hard to test here, and why?". */
export function difficulties(analysis: PackageAnalysis, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  const { name, trial, hard, types, operations, loadFailures } = analysis;
  const explained = (title: string, why: string) => [
    line(title, width - 3),
    ...indented(wrapped(visible(why), width - 5).map((text) => paint.dim(text))),
  ];
  const listed = <T>(heading: string, items: readonly T[], linesOf: (item: T) => string[]) =>
    section(paint.bold(heading), some(items, MOST_SHOWN, terminal, linesOf));

  const blocked = groupBy(
    operations.filter(({ obstacle }) => obstacle !== undefined),
    ({ obstacle }) => obstacle!,
  );
  const found = [
    ...listed('Hard to load', loadFailures, ({ module, message }) => explained(module, message)),
    ...listed(
      'Hard to build',
      types.filter(({ built }) => !built),
      ({ name, consumers, reason = '' }) =>
        explained(consumers.length > 0 ? `${name}, wanted by ${consumers.join(', ')}` : name, reason),
    ),
    ...listed('Hard to call', [...blocked], ([obstacle, group]) =>
      explained(group.map(({ id }) => id).join(', '), obstacle),
    ),
    ...listed('Hard to cover', hard, (fn) => hardFunction(fn, terminal)),
  ];
  const covered = trial.branches.total > 0 ? ` covered ${percent(trial.branches)} of the branches` : ' met no branch';
  const outcome = `a trial of ${counted(trial.sequences, 'sequence')}${trial.cut ? ', cut short,' : ''}${covered}.`;
  return [...found, '', `${paint.bold(line(name, 60))}: ${outcome}${found.length === 0 ? ' Nothing looks hard.' : ''}`];
}

function hardFunction({ name, file, line: at, called, branches, traits, guards }: HardFunction, terminal: Terminal) {
  const { paint, width } = terminal;
  const { covered, total } = branches;
  const left = called
    ? `${grouped(total - covered)} of ${counted(total, 'branch', 'branches')} left`
    : 'no test calls it';
  const [guard] = guards;
  const details = [
    ...(traits.length > 0 ? [paint.dim(line(traits.join('; '), width - 5))] : []),
    ...(guard ? [line(`line ${guard.line} needs ${guard.condition}`, width - 5)] : []),
    ...(guard ? wrapped(visible(guard.advice), width - 5).map((text) => paint.dim(text)) : []),
  ];
  return [`${line(`${name}  ${file}:${at}`, width - 30)}  ${paint.yellow(left)}`, ...indented(details)];
}
