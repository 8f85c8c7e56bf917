import t from 'tap';
import { withoutEchoes } from '../../../runs/findings/echoes.js';

const after = (text, operation, kind = 'internal error') => ({
  kind,
  operation,
  sequence: [
    { operation: { id: 'new Big' }, args: [text] },
    { operation: { id: operation }, receiver: 0, args: [] },
  ],
});
const kept = (...findings) => withoutEchoes(findings).map(({ operation }) => operation);

t.test('one broken object is one finding, however many methods trip over it', async (t) => {
  t.same(kept(after('1e', 'abs'), after('1e', 'neg')), ['abs']);
  t.same(kept(after('-', 'abs'), after(' ', 'neg', 'hang')), ['abs']);
});

t.test('failures on ordinary objects, or on different ones, are kept apart', async (t) => {
  t.same(kept(after('1', 'abs'), after('1', 'neg')), ['abs', 'neg']);
  t.same(kept(after('1e', 'abs'), after('0x', 'neg')), ['abs', 'neg']);
});

t.test('siblings that break a law on the same value, or trip in the same words, are one finding', async (t) => {
  const on = (operation, kind, value, actual) => ({
    kind,
    operation,
    actual,
    source: { file: 'index.js' },
    sequence: [{ operation: { id: operation }, args: [value] }],
  });
  const lost = (operation, value) => on(operation, 'round trip', value, `${value} comes back changed`);
  const trips = (operation, value) => on(operation, 'internal error', value, "reading 'word'");
  t.same(kept(lost('dump', '~'), lost('safeDump', '~'), lost('encode', '%')), ['dump', 'encode']);
  t.same(kept(trips('hr', '-'), trips('code', '`')), ['hr']);
});
