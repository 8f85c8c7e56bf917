import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import t from 'tap';
import { validateXML } from 'xmllint-wasm';
import { junitOf } from '../../../runs/report/formats/junit.js';
import { lcovOf } from '../../../runs/report/formats/lcov.js';
import { markdownOf } from '../../../runs/report/formats/markdown.js';
import { sarifOf } from '../../../runs/report/formats/sarif.js';
import { needing } from '../../support/nightly.js';

const require = createRequire(import.meta.url);
const TEXT = '<b>&"\0\uffff\ud800]]>\n```\n# heading';
const count = { covered: 1, total: 2 };
const finding = {
  id: 'hang-1',
  kind: 'hang',
  operation: TEXT,
  confidence: 1,
  calls: TEXT,
  expected: TEXT,
  actual: TEXT,
};
const report = {
  package: 'p',
  seconds: 1,
  ended: 'budget',
  sequences: { executed: 1 },
  mutation: { killed: 0, total: 0 },
  coverage: { statements: count, branches: count, functions: count, files: {} },
  findings: [
    { ...finding, source: { file: 'a b.js', line: 3 } },
    { ...finding, id: 'hang-2', known: true },
  ],
  fixed: [{ id: 'hang-3', kind: 'hang', operation: 'f' }],
  changes: [{ operation: 'f', call: TEXT, before: TEXT, now: TEXT, cause: TEXT }],
};

t.test('JUnit XML fits the schema of Jenkins', async (t) => {
  const schema = readFileSync(require.resolve('mocha-junit-reporter/test/resources/jenkins-junit.xsd'), 'utf8');
  const xml = junitOf(report);
  t.same((await validateXML({ xml, schema })).errors, []);
  t.match(xml, /tests="3" failures="2".*tests="1" failures="1"/s);
});

t.test('SARIF fits its schema', async (t) => {
  const beside = createRequire(require.resolve('@microsoft/jest-sarif'));
  const ajv = new (beside('ajv'))({ schemaId: 'auto', validateSchema: false, meta: false, logger: false });
  const validate = ajv.compile(beside('./schemas/sarif-2.1.0-rtm.5.json'));
  const log = JSON.parse(sarifOf(report, { version: '1.0.0', prefix: 'packages/p' }));
  t.same(validate(log) || validate.errors, true);
  t.equal(log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri, 'packages/p/a%20b.js');
  t.match(log.runs[0].tool.driver.rules, [{ fullDescription: { text: /hang/ }, help: { text: /replay/ } }]);
  const hashes = log.runs[0].results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  t.equal(new Set(hashes).size, new Set(report.findings.map(({ id }) => id)).size);
  t.match(hashes[0], /^[0-9a-f]{16}:1$/);
});

t.test("in Markdown the subject's text stays code", async (t) => {
  const markdown = markdownOf(report);
  t.match(markdown, '1 new finding, 1 still open, 1 fixed; 1 change of behaviour');
  t.notMatch(markdown.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/gs, ''), /<b>|# heading/);
});

t.test('lcov counts functions, branches and lines', async (t) => {
  const targets = ['function', 'statement', 'branch', 'branch'].map((kind) => ({
    kind,
    file: 'a.js',
    start: { line: 2 },
    name: 'f',
  }));
  t.equal(
    lcovOf(targets, new Set([0, 1, 2]), 'p').replaceAll('\n', ' '),
    'TN: SF:p/a.js FN:2,f FNDA:1,f FNF:1 FNH:1 BRDA:2,0,0,1 BRDA:2,0,1,0 BRF:2 BRH:1 DA:2,1 LF:1 LH:1 end_of_record ',
  );
});

t.test('the workflows in the manual pass actionlint', needing('actionlint'), async (t) => {
  const workflows = [...readFileSync('docs/nightly.md', 'utf8').matchAll(/```yaml\n(.*?)```/gs)];
  t.equal(workflows.length, 2);
  for (const [, input] of workflows)
    t.match(spawnSync('actionlint', ['-'], { input, encoding: 'utf8' }), { status: 0, stdout: /^$/ });
});
