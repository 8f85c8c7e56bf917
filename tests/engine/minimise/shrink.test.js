import t from 'tap';
import { shrink } from '../../../engine/minimise/shrink.js';
import { encode } from '../../../engine/model/codec.js';

const operation = (id) => ({ kind: 'call', id, owner: '', of: { module: 'index.js', path: [id] } });
const call = (id, ...args) => ({ operation: operation(id), args });

function smallest(start, isGood) {
  let size = encode(start).length;
  const accept = (proposal) => {
    if (encode(proposal).length >= size || !isGood(proposal)) return false;
    size = encode(proposal).length;
    return true;
  };
  return shrink(start, accept, 500).map(({ operation, args }) => [operation.id, ...args]);
}

t.test('drops the statements and arguments that do not matter, and rounds the numbers', async (t) => {
  const start = [call('noise', 1), call('needed', 'extra', -7312.4), call('noise', 2)];
  const isGood = (sequence) => sequence.some(({ operation, args }) => operation.id === 'needed' && args.at(-1) < 0);
  t.same(smallest(start, isGood), [['needed', -1]]);
});

t.test('keeps what a later statement refers to, and follows it to its new place', async (t) => {
  const start = [call('noise'), call('make'), call('use', { kind: 'ref', index: 1 })];
  const isGood = (sequence) => sequence[sequence.at(-1).args[0]?.index]?.operation.id === 'make';
  t.same(smallest(start, isGood), [['make'], ['use', { kind: 'ref', index: 0 }]]);
});

t.test('passes what an object was made from, where that does as well', async (t) => {
  const start = [call('wrap', 'b'), call('use', { kind: 'array', items: [{ kind: 'ref', index: 0 }] })];
  const isGood = (sequence) => sequence.at(-1).args[0]?.items?.some((item) => item === 'b' || item.kind === 'ref');
  t.same(smallest(start, isGood), [['use', { kind: 'array', items: ['b'] }]]);
});

t.test('cuts structured text between its parts', async (t) => {
  const isGood = ([{ args }]) => /(^| )\^\d+\.\d+($| )/.test(args[0]);
  t.same(smallest([call('parse', '>=10.2 ^513.77 || <4.0-beta')], isGood), [['parse', '^1.1']]);
});
