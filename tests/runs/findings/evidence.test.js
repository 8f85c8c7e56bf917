import path from 'node:path';
import t from 'tap';
import { resolveSettings } from '../../../runs/config/resolve-settings.js';
import { findingsOfHazards, partsOf } from '../../../runs/findings/hazards.js';
import { printable } from '../../../runs/findings/write.js';
import { prepare } from '../../../runs/pipeline/prepare/read.js';
import { findProjects } from '../../../runs/project/find-projects.js';
import { searcherOf } from '../../support/counted-search.js';
import { writeTree } from '../../support/file-tree.js';
import { suiteFor } from '../../support/generated.js';

const call = (id, ...args) => ({
  operation: { kind: 'call', id, owner: '', of: { module: 'index.js', path: [id] } },
  args,
});
const WAIT = { operation: { kind: 'wait', id: '(wait)', owner: '' }, args: [] };
const idsOf = ({ sequence }) => sequence.map(({ operation }) => operation.id);

t.test('an error is reported only if a near neighbour of the call succeeds', async (t) => {
  const code = `
    exports.Tokenizer = class {
      /** @param {string} text */
      word(text) { return text === '' ? false : this.rules.word.test(text); }
    };
    /** @param {object} settings */
    exports.portOf = (settings) => settings.server.port;
    exports.read = () => new FileReaderSync();
    /** @param {string} text */
    exports.parseSize = (text) => /^(\\d+)px$/.exec(text)[1];`;
  const { report } = await suiteFor(t, code, { seed: 1, maxSequences: 1500 });
  t.same(
    report.findings.map(({ operation }) => operation),
    ['parseSize'],
  );
});

t.test('a hang is shrunk to the call that hangs, and names its line', async (t) => {
  const root = writeTree(t, {
    'index.js': `exports.patch = () => { let sum = 0; for (let i = 0; i < 3000; i++) sum += i; return sum; };
      exports.hoard = () => { for (;;) {} };`,
  });
  const { ask, setup } = await searcherOf(t, path.join(root, 'index.js'));
  const [finding] = findingsOfHazards([{ sequence: [call('patch'), call('hoard')], cause: 'timeout' }]);
  await ask('open', { setup });
  const { refined } = await ask('refine', {
    finding: { ...finding, cause: 'hang index.js patch', basis: finding.sequence },
  });
  t.same(idsOf(refined), ['hoard']);
  t.equal(refined.source.line, 2);
});

t.test('what the watchdog stopped awaits nothing, and is split into the calls that may hang alone', async (t) => {
  const sequence = [call('patch'), WAIT, call('make'), call('hoard', { kind: 'ref', index: 2 })];
  const [finding] = findingsOfHazards([{ sequence, cause: 'memory' }]);
  t.same(idsOf(finding), ['patch', 'make', 'hoard']);
  t.same(partsOf(finding).map(idsOf), [['patch'], ['make'], ['make', 'hoard']]);
});

t.test('a finding that cannot be printed is left out', async (t) => {
  const root = writeTree(t, { 'index.js': 'exports.hoard = () => 1;' });
  const settings = await resolveSettings({ target: path.join(root, 'index.js') });
  const prepared = await prepare((await findProjects(settings))[0], settings);
  const [sound] = findingsOfHazards([{ sequence: [call('hoard')], cause: 'memory' }]);
  const awaiting = { ...sound, sequence: [WAIT, call('hoard')] };
  t.same(await printable(prepared, [awaiting, sound], path.join(root, 'report')), [sound]);
});
