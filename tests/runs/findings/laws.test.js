import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { readFindings } from '../../../runs/findings/store.js';
import { tallyFindings } from '../../support/finding-tests.js';
import { suiteFor } from '../../support/generated.js';

const FIXED = readFileSync(new URL('../../fixtures/findings/laws.cjs', import.meta.url), 'utf8');
const BUGGY = FIXED.replace(/^.*\/\/ fix\n/gm, '');

const { root, report } = await suiteFor(t, BUGGY, { maxSequences: 20_000, seed: 1, reportDir: 'report' });

const found = report.findings.map(({ kind, operation }) => `${kind} in ${operation}`).sort();
const MISSED = ['collection in Bits#add', 'disagreement in measure'];

t.todo(`a run of this length also finds ${MISSED.join(' and ')}`);

t.test('a law that is broken in one corner gives one finding', async (t) => {
  const others = found.filter((title) => !MISSED.includes(title));
  t.same(others, [
    'aliasing in depth',
    'changed argument in middle',
    'commutativity in distance',
    'idempotence in stripTags',
    'leaked state in hasDigit',
    'round trip in encodeWords',
  ]);
});

t.test('a finding says which law broke and how often it had held, and is stored so', async (t) => {
  const stored = await readFindings(path.join(root, 'report'));
  const { held } = stored.find(({ kind }) => kind === 'round trip');
  const { expected, actual } = report.findings.find(({ kind }) => kind === 'round trip');
  t.ok(held >= 20);
  t.equal(expected, `decodeWords undoes encodeWords (held for ${held} other inputs)`);
  t.equal(actual, "[''] comes back as []");
});

t.test('every test fails on the bug and passes on the fix', async (t) => {
  t.same(tallyFindings(root, report), [0, report.findings.length]);
  writeFileSync(path.join(root, 'index.js'), FIXED);
  t.same(tallyFindings(root, report), [report.findings.length, 0]);
});
