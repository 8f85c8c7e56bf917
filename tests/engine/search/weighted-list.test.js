import fc from 'fast-check';
import t from 'tap';
import { WeightedList } from '../../../engine/weighted-list.js';

t.test('each item is picked over exactly its share of the range', async (t) => {
  const weight = fc.integer({ min: 1, max: 9 });
  const changes = fc.array(fc.tuple(fc.nat(), weight));
  const exact = fc.property(fc.array(weight, { minLength: 1, maxLength: 40 }), changes, (weights, changed) => {
    const list = new WeightedList();
    for (const [item, own] of weights.entries()) list.add(item, own);
    for (const [place, own] of changed) {
      weights[place % weights.length] = own;
      list.set(place % weights.length, own);
    }
    const expected = weights.flatMap((own, item) => Array(own).fill(item));
    return expected.every((item, i) => list.pick({ fraction: () => (i + 0.5) / expected.length }) === item);
  });
  t.doesNotThrow(() => fc.assert(exact, { seed: 1 }));
});
