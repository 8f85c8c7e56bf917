import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { idOf } from '../../../runs/findings/id.js';
import { readFindings } from '../../../runs/findings/store.js';
import { generate } from '../../../runs/index.js';
import { tallyFindings } from '../../support/finding-tests.js';
import { suiteFor } from '../../support/generated.js';

const FIXED = readFileSync(new URL('../../fixtures/findings/kit.cjs', import.meta.url), 'utf8');
const BUGGY = FIXED.replace(/^.*\/\/ fix\n/gm, '');

const { root, report, text } = await suiteFor(t, BUGGY, { maxSequences: 12_000, seed: 1, reportDir: 'report' });
const folder = path.join(root, 'report', 'findings');

t.test('each planted bug is found once, and nothing else is', async (t) => {
  t.same(report.findings.map(({ kind, operation }) => `${kind} in ${operation}`).sort(), [
    'clone in Stack#clone',
    'collection in Stack#pop',
    'comparison in compare',
    'hang in dashes',
    'hang in isTag',
    'internal error in initial',
    'pollution in count',
    'pollution in plant',
    'round trip in formatWidth',
    'stack overflow in steps',
    'uncaught error in later',
  ]);
  const confidences = report.findings.map(({ confidence }) => confidence);
  t.same(
    confidences,
    confidences.toSorted((a, b) => b - a),
  );
});

t.test('a finding is shrunk, and names its line', async (t) => {
  const { calls, source } = report.findings.find(({ kind }) => kind === 'internal error');
  t.match(calls, /^(subject\.)?initial\('.'\);$/);
  t.equal(source.text, 'return text.match(/[a-z]/)[0];');
});

t.test('a pattern that backtracks is named, and its text is one run and an end', async (t) => {
  const { calls, source, actual } = report.findings.find(({ operation }) => operation === 'isTag');
  t.match(calls, /^(subject\.)?isTag\('#(\d\d?)\2{47}\D'\);$/);
  t.equal(actual, '/^#(\\d\\d?)+$/ backtracks without bound');
  t.match(source.text, '.test(text)');
});

t.test('the suite does not record a broken collection', async (t) => {
  t.notMatch(text, /\.size, -\d/);
});

t.test('the findings are stored as data under the same ids', async (t) => {
  const stored = await readFindings(path.join(root, 'report'));
  t.same(
    stored.map(idOf),
    report.findings.map(({ id }) => id),
  );
});

t.test('every test fails on the bug and passes on the fix', async (t) => {
  t.same(tallyFindings(root, report), [0, report.findings.length]);
  writeFileSync(path.join(root, 'index.js'), FIXED);
  t.same(tallyFindings(root, report), [report.findings.length, 0]);
});

t.test('a later run keeps the ids, drops what is fixed or accepted, and leaves the files of others', async (t) => {
  const idFor = (wanted) => report.findings.find(({ kind }) => kind === wanted).id;
  const stillBuggy = FIXED.replace(/^.*(return ''|a === b).*\/\/ fix\n/gm, '');
  writeFileSync(path.join(root, 'index.js'), `// Lines move.\n\n${stillBuggy}`);
  writeFileSync(
    path.join(root, 'fossick.config.json'),
    JSON.stringify({ accept: { [idFor('comparison')]: 'Meant.' } }),
  );
  writeFileSync(path.join(folder, 'hang-00000000.test.cjs'), '// Mine.');
  const options = { cwd: root, jobs: 1, maxSequences: 4000, seed: 2, out: 'again', reportDir: 'report' };
  const [{ report: again }] = (await generate(options)).packages;

  t.same(
    again.findings.map(({ id, known }) => [id, known]),
    [[idFor('internal error'), true]],
  );
  t.same(readdirSync(folder), ['findings.json', 'hang-00000000.test.cjs', `${idFor('internal error')}.test.cjs`]);
  t.ok(existsSync(path.join(root, 'report', again.findings[0].file)));
});
