// Branch coverage of every strategy, and of GRT without each component: the search alone, in one job.
//   node bench/strategies.js [--budget 2s] [--seeds 3] [--packages a,b] [--only auto,mosa] [--plot FILE]
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { distributionOf } from '../dist/modules/analyzers/constraints/metrics.js';
import { meanOf } from '../dist/modules/engine/mean.js';
import { COMPONENTS } from '../dist/modules/engine/model/components.js';
import { STRATEGIES } from '../dist/modules/engine/strategies/strategies.js';
import { chart } from '../dist/modules/runs/commands/analyze/chart.js';
import { machine, table, whole } from './support/output.js';
import { CORE, checkout, chosen } from './support/packages.js';
import { searchOnly } from './support/search.js';

const SIDE_BY_SIDE = 2;
const PLOTTED_MOMENTS = 60;

const { values } = parseArgs({
  options: {
    budget: { type: 'string', default: '2s' },
    seeds: { type: 'string', default: '3' },
    packages: { type: 'string' },
    only: { type: 'string' },
    plot: { type: 'string', default: 'docs/coverage-over-time.svg' },
  },
});
const seeds = Array.from({ length: Number(values.seeds) }, (_, i) => i + 1);
if (seeds.length === 0) throw new Error('--seeds is how many seeds to run, such as 3.');
const packages = chosen(CORE, values.packages).map((one) => ({ ...one, folder: checkout(one) }));
const variants = chosen(
  [
    ...STRATEGIES.map((strategy) => ({ name: strategy, options: { strategy } })),
    ...COMPONENTS.map((off) => ({ name: `grt without ${off}`, options: { strategy: 'grt', disable: [off] } })),
  ],
  values.only,
);

const runs = seeds.flatMap((seed) =>
  packages.flatMap((subject) => variants.map((variant) => ({ seed, subject, variant }))),
);
const waiting = [...runs];
async function lane() {
  for (let run = waiting.shift(); run; run = waiting.shift()) {
    const { seed, subject, variant } = run;
    Object.assign(run, await searchOnly(subject.folder, { ...variant.options, seed, budget: values.budget }));
    console.error(
      `${waiting.length} to go: ${subject.name}, ${variant.name}, seed ${seed}: ${run.coverage.toFixed(1)}%`,
    );
  }
}
await Promise.all(Array.from({ length: SIDE_BY_SIDE }, lane));

/** Over the seeds, of the mean over the packages. */
function spreadOf(variant, figure, subjects = packages) {
  const own = runs.filter((run) => run.variant === variant && subjects.includes(run.subject));
  return distributionOf(seeds.map((seed) => meanOf(own.filter((run) => run.seed === seed).map(figure))));
}
const coverage = (run) => run.coverage;
const strategies = variants.filter(({ options }) => !options.disable);

console.log(`Mean branch coverage in percent of ${packages.length} packages, after ${values.budget} of search in one job, \
over ${seeds.length} seeds. ${machine()}\n`);
const summary = variants.map((variant) => {
  const { median, min, max } = spreadOf(variant, coverage);
  const sequences = spreadOf(variant, (run) => run.sequences).median;
  return [variant.name, ...[median, min, max].map((figure) => figure.toFixed(1)), whole(sequences)];
});
console.log(`${table(['Strategy', 'Median', 'Least', 'Most', 'Sequences'], summary)}\n`);

if (strategies.length > 0) {
  const byPackage = packages.map((subject) => [
    subject.name,
    ...strategies.map((variant) => spreadOf(variant, coverage, [subject]).median.toFixed(1)),
  ]);
  console.log(table(['Median by package', ...strategies.map(({ name }) => name)], byPackage));

  const end = runs[0].budget / 1000;
  const moments = Array.from({ length: PLOTTED_MOMENTS }, (_, i) => (end * (i + 1)) / PLOTTED_MOMENTS);
  // The last batch of a run may end a little past the budget.
  const at = (moment) => (run) =>
    moment === end ? run.coverage : (run.timeline.findLast(({ seconds }) => seconds <= moment)?.coverage ?? 0);
  const series = strategies.map((variant, colour) => ({
    name: variant.name,
    colour,
    style: 'steps',
    points: moments.map((moment) => [moment, spreadOf(variant, at(moment)).median]),
  }));
  const labels = { title: 'Coverage over time', xLabel: 'Seconds of search', yLabel: 'Mean branch coverage (%)' };
  mkdirSync(path.dirname(values.plot), { recursive: true });
  writeFileSync(values.plot, chart({ ...labels, series }));
  console.error(`The plot is in ${values.plot}`);
}
