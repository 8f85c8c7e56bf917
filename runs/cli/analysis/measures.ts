import type { ElementMetric } from '../../../analyzers/constraints/summary.js';
import type { LandscapeRun, PackageAnalysis } from '../../commands/analyze/analysis.js';
import { runName } from '../../commands/analyze/plots.js';
import { visible } from '../../visible.js';
import { counted, grouped } from '../../words.js';
import { section, wrapped } from '../summary/layout.js';
import type { Terminal } from '../terminal.js';
import { figures } from './table.js';

const ELEMENTS: Record<ElementMetric, string> = {
  constants: 'constants',
  variables: 'variables',
  exceptions: 'exceptions',
  calls: 'calls',
  innerCalls: '  within the class or file',
  interCalls: '  to the rest of the package',
  externalCalls: '  to outside code',
  integers: 'integers and booleans',
  floats: 'fractions',
  nulls: 'null and undefined',
  strings: 'strings',
  objects: 'objects',
  arrays: 'arrays',
  unknown: 'values of unknown type',
};

const share = (part: number) => `${Math.round(100 * part)}%`;
const rounded = (value: number, digits = 1) => String(Number(value.toFixed(digits)));

export function constraints({ constraints: { summary } }: PackageAnalysis, terminal: Terminal): string[] {
  const { paint, width } = terminal;
  const { functions, constrained, size, means, prevalence, loops, innerLoops, cut } = summary;
  if (constrained === 0) return section(paint.bold('Path constraints'), ['No function has a branch.']);
  const looping = constrained - loops[0]!;
  const prose = [
    `Functions that branch: ${grouped(constrained)} of ${grouped(functions)}.`,
    `With a loop: ${grouped(looping)}; with nested loops: ${grouped(looping - innerLoops[0]!)}.`,
    `Constraints on a path: mean ${rounded(size.mean)}, median ${rounded(size.median)}, at most ${rounded(size.max)}.`,
    ...(cut > 0 ? [`Paths or substitutions were cut short in ${counted(cut, 'function')}.`] : []),
  ];
  const rows = (Object.keys(ELEMENTS) as ElementMetric[])
    .filter((metric) => prevalence[metric].functions > 0)
    .map((metric) => [
      ELEMENTS[metric],
      share(prevalence[metric].functions / constrained),
      means[metric].toFixed(2),
      share(prevalence[metric].share),
    ]);
  return section(paint.bold('Path constraints'), [
    ...wrapped(prose.join(' '), width - 3),
    ...figures([['made of', 'in functions', 'on a path', 'of their elements'], ...rows], terminal),
  ]);
}

export function landscape({ landscape }: PackageAnalysis, terminal: Terminal): string[] {
  if (!landscape) return [];
  const { paint, width } = terminal;
  const { runs, plots } = landscape;
  const row = (name: string, cell: (run: LandscapeRun) => string) => [name, ...runs.map(cell)];
  const fitness = (value: number | undefined) => value?.toFixed(1) ?? '–';
  const table = [
    row('', runName),
    row('generations', ({ curve, cut }) => `${grouped(Math.max(0, curve.length - 1))}${cut ? ' (cut short)' : ''}`),
    row('best fitness', ({ curve }) => `${fitness(curve[0])} → ${fitness(curve.at(-1))}`),
    row('change rate', (run) => run.changeRate.toFixed(3)),
    row('delta change', (run) => run.deltaChange.toFixed(3)),
    row('population information content', (run) => run.populationInformationContent.toFixed(3)),
    row('negative slope coefficient', (run) => run.negativeSlopeCoefficient.toFixed(3)),
  ];
  return section(`${paint.bold('Fitness landscape')} of the whole-suite search`, [
    ...figures(table, terminal),
    ...wrapped(readingOf(runs), width - 3),
    `${paint.dim('curve')}  ${visible(plots.curve)}`,
    `${paint.dim('cloud')}  ${visible(plots.cloud)}`,
  ]);
}

function readingOf(runs: readonly LandscapeRun[]): string {
  if (runs.every(({ curve }) => curve[0] === 0)) return 'Random suites cover everything: there is nothing to climb.';
  if (runs.some(({ curve }) => curve.length < 2)) return 'Too few generations ran to tell anything.';
  const still = 1 - runs.reduce((sum, { changeRate }) => sum + changeRate, 0) / runs.length;
  const misleads = runs.some(({ negativeSlopeCoefficient }) => negativeSlopeCoefficient < 0);
  const slopes = misleads ? 'In places fitter parents have worse children.' : 'Fitter parents have fitter children.';
  return `The search spent ${share(still)} of its generations on plateaus. ${slopes}`;
}
