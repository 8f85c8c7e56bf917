import type { Place } from '../../engine/model/source.js';
import { counted, grouped, percent } from '../words.js';
import type { Addition, Coverage, OwnTestsReport, Report } from './report.js';

export const NOTHING_MISSED = 'Your tests miss nothing that I could find.';
/** Why an operation is untested if the search never came to it. Nothing is then known of what the tests miss. */
export const NO_TURN = 'the budget ended before its turn';

/** A row for their tests, and one for theirs with ours: its name, statements, branches and mutants. */
export function comparisonOf({ coverage, mutation }: Report, own: OwnTestsReport): string[][] {
  const row = (name: string, { statements, branches }: Coverage, killed: number) => [
    name,
    percent(statements),
    percent(branches),
    percent({ covered: killed, total: mutation.total }),
  ];
  return [row('yours', own.coverage, mutation.own?.killed ?? 0), row('with ours', coverage, mutation.killed)];
}

export function tallyOf({ files, passed, failed, passedOver }: OwnTestsReport): string {
  const over = [
    failed > 0 && counted(failed, 'failing test'),
    passedOver.length > 0 && counted(passedOver.length, 'file'),
  ];
  const skipped = over.filter(Boolean).join(' and ');
  return `${grouped(passed)} passed in ${counted(files, 'file')}${skipped && `; passed over ${skipped}`}`;
}

export function remarksOn({ mutation }: Report, { leftOut }: OwnTestsReport): string[] {
  const { estimated = 0, killed = 0 } = mutation.own ?? {};
  return [
    ...(estimated > 0
      ? [
          `Your tests kill ${counted(killed, 'mutant')}. For ${grouped(estimated)} of those, that is estimated by replaying the calls that they make.`,
        ]
      : []),
    ...(leftOut > 0
      ? [`${counted(leftOut, 'more test')} would close smaller gaps. A run with another --seed adds the next.`]
      : []),
  ];
}

/** `covers a.js:3, a.js:9; kills 2 mutants at a.js:4` */
export function gainText({ covers, kills }: Addition): string {
  const places = (all: readonly Place[]) => {
    const lines = [...new Set(all.map(({ file, start }) => `${file}:${start.line}`))];
    return lines.slice(0, 3).join(', ') + (lines.length > 3 ? ', …' : '');
  };
  return [
    ...(covers.length > 0 ? [`covers ${places(covers)}`] : []),
    ...(kills.length > 0 ? [`kills ${counted(kills.length, 'mutant')} at ${places(kills)}`] : []),
  ].join('; ');
}
