import t from 'tap';
import { FindingSet } from '../../../engine/oracles/finding-set.js';
import { printStore, readFindings } from '../../../runs/findings/store.js';
import { writeTree } from '../../support/file-tree.js';

const operation = { kind: 'call', id: 'parse', owner: '', of: { module: 'index.js', path: [] } };
const FINDING = {
  kind: 'round trip',
  cause: 'round trip parse',
  operation: 'parse',
  sequence: [{ operation, args: [-0, undefined] }],
  steps: [{ type: 'number', parameters: [] }],
  demand: { kind: 'answers', not: [undefined, Number.NaN] },
  expected: 'a number',
  actual: 'NaN',
  confidence: 0.6,
  cost: 20,
};
const read = (t, text) => readFindings(writeTree(t, { 'findings/findings.json': text }));

t.test('findings come back as they were stored', async (t) => {
  t.strictSame(await read(t, printStore([FINDING])), [FINDING]);
  t.equal(await readFindings(writeTree(t, {})), undefined);
});

t.test('a store that is foreign, newer or damaged is refused with the cause', async (t) => {
  const demanding = (demand) => printStore([{ ...FINDING, demand }]);
  const cases = [
    ['{', /not valid JSON/],
    ['null', /not written by fossick/],
    ['{"fossickFindings":2}', /has format 2/],
    [demanding({ kind: 'whole', at: 4 }), /statement that is not there/],
    [demanding({ kind: 'untouched', holder: 'process.exit()', key: 'a', existed: false }), /demand\.holder/],
  ];
  for (const [text, message] of cases) await t.rejects(read(t, text), { name: 'InputError', message });
});

t.test('a set keeps the most certain, then the simplest, of each cause', async (t) => {
  const set = new FindingSet();
  const changes = [];
  set.onChange = ({ cost }, isNewCause) => changes.push([cost, isNewCause]);
  const others = [{}, { cost: 30 }, { cost: 10 }, { cost: 40, confidence: 0.9 }, { cost: 5, cause: 'other' }];
  for (const other of others) set.add({ ...FINDING, ...other });
  t.same(changes, [
    [20, true],
    [10, false],
    [40, false],
    [5, true],
  ]);
  t.same(
    set.best().map(({ cost }) => cost),
    [40, 5],
  );
});
