import t from 'tap';
import { puzzle, SEEDS, searcherOf } from '../support/counted-search.js';

for (const [strategy, name, sequences] of [
  ['auto', 'linear-equation', 20_000],
  ['auto', 'pattern-groups', 120_000],
  ['auto', 'transformed-string', 5000],
  ['auto', 'shifted-string', 5000],
  ['auto', 'nested-object', 5000],
  ['auto', 'protocol', 30_000],
  ['auto', 'round-about', 5000],
  ['mosa', 'gradient', 30_000],
  ['whole-suite', 'gradient', 60_000],
  ['jtexpert', 'fields', 1500],
]) {
  for (const realm of ['process', 'vm2']) {
    t.test(`${strategy} solves ${name} within ${sequences} sequences, in the ${realm} realm`, async (t) => {
      const { solvingSeeds } = await searcherOf(t, puzzle(name), { strategy, realm });
      t.same(await solvingSeeds(sequences), SEEDS);
    });
  }
}
