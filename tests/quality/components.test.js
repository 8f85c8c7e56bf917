import path from 'node:path';
import t from 'tap';
import { COMPONENTS } from '../../engine/model/components.js';
import { puzzle, SEEDS, searcherOf } from '../support/counted-search.js';
import { writeTree } from '../support/file-tree.js';

const many = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

/** The branch wants objects that are cheap to make, in a pool that costly ones have flooded. */
const COSTLY_INPUTS = `
class Table {
  #rows = 0;
  constructor(rows) { while (this.#rows < rows) this.#rows++; }
  isEmpty() { return this.#rows === 0; }
}
${many(50, (i) => `exports.computed${i} = (a, b) => new Table(3000);`)}
${many(3, (i) => `exports.blank${i} = (a, b) => new Table(0);`)}
/**
${many(8, (i) => ` * @param {Table} t${i}`)}
 */
exports.join = (t0, t1, t2, t3, t4, t5, t6, t7) => {
  const tables = [...new Set([t0, t1, t2, t3, t4, t5, t6, t7])];
  if (tables.filter((table) => table instanceof Table && table.isEmpty()).length > 4) return true; // goal
};`;

/** One function with much to cover, among many that any call covers. */
const HAYSTACK = `
${many(80, (i) => `exports.plain${i} = (a, b, c) => true;`)}
exports.decode = (word) => {
  switch (word) {
${many(24, (i) => `case 'word${i}': return true; // goal`)}
  }
  if (word === [word]) return [${many(60, () => 'word ? true : false,')}];
};`;

const CASES = {
  constants: { sequences: 1000 },
  impurity: { sequences: 1500 },
  'exact-types': { sequences: 500 },
  detective: { sequences: 500, options: { only: 'Report.fetch' } },
  orienteering: { sequences: 1000, source: COSTLY_INPUTS },
  'coverage-guidance': { sequences: 7000, source: HAYSTACK },
};

for (const component of COMPONENTS) {
  const { sequences, options, source } = CASES[component];
  t.test(`within ${sequences} sequences, grt needs ${component}`, async (t) => {
    const file = source
      ? path.join(writeTree(t, { 'package.json': {}, 'index.js': source }), 'index.js')
      : puzzle(component);
    const { solvingSeeds } = await searcherOf(t, file, { ...options, strategy: 'grt' });
    t.same(await solvingSeeds(sequences), SEEDS, 'covered with it');
    t.same(await solvingSeeds(sequences, { disable: [component] }), [], 'not without it');
  });
}
