import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import t from 'tap';
import { decode, encode } from '../../engine/model/codec.js';

t.test('every primitive survives encoding', async (t) => {
  const marked = fc.string().map((text) => `\u00a7${text}`);
  const primitive = fc.oneof(
    fc.double(),
    fc.string({ unit: 'binary' }),
    marked,
    fc.bigInt(),
    fc.constantFrom(null, undefined, true),
  );
  const survives = fc.property(fc.array(primitive), (items) => isDeepStrictEqual(decode(encode({ items })), { items }));
  t.doesNotThrow(() => fc.assert(survives, { seed: 1, numRuns: 300 }));
});
