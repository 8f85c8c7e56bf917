import fc from 'fast-check';
import t from 'tap';
import { decode, encode } from '../../../engine/model/codec.js';
import { printValue } from '../../../engine/print/plain.js';
import { sequenceSchema, testCaseSchema, valueSchema } from '../../../runs/stored/model-schema.js';
import { callback, kitTests, ref, statementsOn } from '../../support/test-cases.js';
import { anyValue } from '../../support/test-values.js';

const stored = (data) => decode(encode(data));

t.test('all that we store passes', async (t) => {
  t.strictSame(
    kitTests().filter((test) => !testCaseSchema.safeParse(stored(test)).success),
    [],
  );
  const survives = fc.property(anyValue, (value) => printValue(valueSchema.parse(stored(value))) === printValue(value));
  t.doesNotThrow(() => fc.assert(survives, { seed: 1, numRuns: 200 }));
});

t.test('whatever would print as code of its own, or reach outside its folder, is refused', async (t) => {
  const values = [
    { kind: 'error', type: 'Function', message: '' },
    { kind: 'bytes', type: 'Buffer', items: ['run()'] },
    { kind: 'regexp', source: 'a', flags: ';run()' },
    { kind: 'file', name: 'a/../../b' },
    { kind: 'file', name: 'C:\\b' },
    { kind: 'object', entries: [[{ wellKnown: 'a;run()' }, 1]] },
    { kind: 'code' },
    callback({ does: 'combine', operator: ';run();' }),
    callback({ does: 'collect', count: 1e9 }),
  ];
  t.strictSame(
    values.filter((value) => valueSchema.safeParse(value).success),
    [],
  );

  const { call, method } = statementsOn('kit.js');
  const statements = [
    call('a', ref(0)),
    method(undefined, 'A#b'),
    { ...call('a'), repeat: 'run()' },
    call('a', { kind: 'done' }, 1),
  ];
  t.strictSame(
    statements.filter(({ step: _, ...statement }) => sequenceSchema.safeParse([statement]).success),
    [],
  );
});
