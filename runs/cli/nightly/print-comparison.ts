import type { ShownChange } from '../../commands/replay/compare-versions.js';
import { type Comparison, effortOf, reachOf, verdictOf } from '../../commands/replay/comparison.js';
import { changeTitle } from '../../report/formats/wording.js';
import { counted } from '../../words.js';
import type { ExitStatus } from '../run-command.js';
import { firstOf, indented, section } from '../summary/layout.js';
import { type Conditions, exampleLines, fact, line, printLines, shown, terminal } from './print.js';

const MOST_UNREACHED = 20;

interface Compared extends Conditions {
  readonly comparison: Comparison;
  /** The file with its Markdown. */
  readonly summary: string;
}

export function printComparison({ comparison, summary, failOn }: Compared): ExitStatus {
  const { changes, doubtful, unreached, ref } = comparison;
  const { paint } = terminal;
  const listed = (all: readonly ShownChange[]) =>
    all.flatMap((change, i) => [
      ...(i > 0 ? [''] : []),
      paint.bold(line(changeTitle(change))),
      ...indented([change, ...change.more].flatMap(exampleLines)),
      ...indented([paint.dim(line(`Differs in ${change.operations?.join(', ')}.`))]),
    ]);
  const lines = [
    ...section(
      paint.bold('Only on input that the code is probably not meant to take'),
      listed(doubtful.map((change) => ({ ...change, more: [] }))),
    ),
    ...section(paint.bold.yellow(`${counted(changes.length, 'change')} of behaviour`), listed(changes)),
    ...section(
      paint.bold.yellow('Inconclusive: changed lines that never ran'),
      firstOf(unreached, MOST_UNREACHED, terminal, (place) => [line(place)], 'in against.json'),
    ),
    '',
    paint.bold(line(`${comparison.package}: ${verdictOf(comparison)}`)),
    ...indented([
      fact('compared', effortOf(comparison)),
      fact('reached', reachOf(comparison)),
      fact('for CI', shown(summary)),
    ]),
  ];
  const failure = `${comparison.package} has ${counted(changes.length, 'change')} since ${ref} (--fail-on changes).`;
  return printLines(lines, changes.length > 0 && failOn.includes('changes') ? [failure] : []);
}
