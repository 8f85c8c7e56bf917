import t from 'tap';
import { listClasses } from '../../../engine/analysis/class-list.js';
import { sessionOn } from '../../support/plain-world.js';

const { search } = await sessionOn(`
  class Shape { name() { return 'shape'; } }
  class Box extends Shape { constructor(side, colour = 'red') { super(); this.side = side; } grow() { this.side++; } }
  module.exports = { Box, Alias: Box };`);
const { pool, types } = search.catalog;

t.test('an operation has the signature and the purity of its function', async (t) => {
  const { signature } = pool.get('new Box');
  t.strictSame([signature.required, ...signature.slots.map(({ name }) => name)], [1, 'side', 'colour']);
  t.strictSame([pool.get('Box#name').pure, pool.get('Box#grow').pure], [true, false]);
});

t.test('a class under two names is one type, which knows its base', async (t) => {
  t.notOk(pool.get('new Alias'));
  t.strictSame(types.named('Box').lineage.slice(0, 2), ['Box', 'Shape']);
  t.match(listClasses(search.catalog).classes, [
    { names: ['Box'], parent: 1 },
    { names: ['Shape'], module: undefined },
  ]);
});
