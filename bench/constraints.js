// What the branches of the benchmark packages depend on, after CP4SE.
//   node bench/constraints.js [--packages a,b]
import { parseArgs } from 'node:util';
import { profileConstraints } from '../dist/modules/analyzers/constraints/profile.js';
import { summarise } from '../dist/modules/analyzers/constraints/summary.js';
import { prepare } from '../dist/modules/runs/pipeline/prepare/read.js';
import { table, whole } from './support/output.js';
import { CORE, checkout, chosen, WIDE } from './support/packages.js';
import { projectAt } from './support/search.js';

const SORTS = {
  Integers: 'integers',
  Floats: 'floats',
  Strings: 'strings',
  Objects: 'objects',
  Arrays: 'arrays',
  Unknown: 'unknown',
  Calls: 'calls',
  'External calls': 'externalCalls',
};

function rowOf(name, profiles) {
  const { functions, constrained, size, loops, prevalence, cut } = summarise(profiles);
  const share = (count) => Math.round((100 * count) / Math.max(1, constrained));
  const sorts = Object.values(SORTS).map((sort) => share(prevalence[sort].functions));
  return [
    name,
    whole(functions),
    whole(constrained),
    size.median.toFixed(1),
    share(constrained - loops[0]),
    ...sorts,
    cut,
  ];
}

const { values } = parseArgs({ options: { packages: { type: 'string' } } });
const rows = [];
const all = [];
for (const one of chosen([...CORE, ...WIDE], values.packages)) {
  const { project, settings } = await projectAt(checkout(one));
  const { subject, facts } = await prepare(project, settings);
  const { functions } = profileConstraints(subject.files, facts);
  rows.push(rowOf(one.name, functions));
  all.push(...functions);
}
console.log(`Constraints is the median number on a path. From Loops to External calls, a figure is the percentage of \
the branching functions that have any. Cut counts the functions whose paths or substitutions hit a bound.\n`);
const headings = ['Package', 'Functions', 'Branching', 'Constraints', 'Loops', ...Object.keys(SORTS), 'Cut'];
console.log(table(headings, [...rows, rowOf('all', all)]));
