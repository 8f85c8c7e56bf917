import path from 'node:path';
import t from 'tap';
import { resolveSettings } from '../../../runs/config/resolve-settings.js';
import { writeTree } from '../../support/file-tree.js';

const settingsWith = (t, files, options) =>
  resolveSettings({ cwd: writeTree(t, { 'package.json': '{}', ...files }), ...options });
const json = (config) => ({ 'fossick.config.json': JSON.stringify(config) });
const refusal = (message) => ({ name: 'InputError', message });

t.test('with nothing given, a rerun agrees and the budget is left to the run', async (t) => {
  const settings = await settingsWith(t, {});
  t.has(settings, { target: '.', seed: 1, strategy: 'auto', sandbox: 'auto', update: false, hasFactories: false });
  t.notOk('budget' in settings || 'configFile' in settings);
});

t.test('every kind of config file is read, with a byte-order mark and CRLF too', async (t) => {
  const forms = {
    'package.json': '{\n"fossick": { "seed": 7 }\n}',
    'fossick.config.json': '{\n"seed": 7\n}\n',
    'fossick.config.js': 'export default {\nseed: 7 };',
    'fossick.config.cjs': "const { defineConfig } = require('fossick');\nmodule.exports = defineConfig({ seed: 7 });",
    'fossick.config.mjs': "import { defineConfig } from 'fossick';\nexport default defineConfig({ seed: await 7 });",
    'fossick.config.ts': "import type { Config } from 'fossick';\nexport default { seed: 7 } satisfies Config;",
  };
  for (const [name, text] of Object.entries(forms)) {
    const settings = await settingsWith(t, { [name]: `\ufeff${text.replaceAll('\n', '\r\n')}` });
    t.has(settings, { seed: 7, configFile: path.join(settings.cwd, name) }, name);
  }
});

t.test('a config can be named, whatever the case of its extension', async (t) => {
  const settings = await settingsWith(t, { ...json({ seed: 2 }), 'CI.JSON': '{"seed": 3}' }, { config: 'CI.JSON' });
  t.equal(settings.seed, 3);
});

t.test("options win over the config, and each one's paths are its own", async (t) => {
  const config = { seed: 7, budget: '1.5m', omit: 'a*', out: 'spec', setup: 'setup.js', env: { PORT: 80 } };
  const files = { 'lib/fossick.config.json': JSON.stringify(config), 'lib/setup.js': '' };
  const settings = await settingsWith(t, files, { target: 'lib', seed: 0, jobs: undefined, reportDir: 'report' });
  t.hasStrict(settings, {
    seed: 0,
    budget: 90_000,
    omit: ['a*'],
    env: { PORT: '80' },
    out: path.join(settings.cwd, 'lib', 'spec'),
    setup: [path.join(settings.cwd, 'lib', 'setup.js')],
    reportDir: path.join(settings.cwd, 'report'),
  });
  t.ok(settings.jobs >= 1);
});

t.test("asking for a count sets the config's budget aside", async (t) => {
  t.equal((await settingsWith(t, json({ budget: '5s' }), { maxSequences: 10 })).budget, undefined);
  t.equal((await settingsWith(t, json({ maxSequences: 10 }), { budget: '5s' })).budget, 5000);
});

t.test('functions stay in the file, and data comes along', async (t) => {
  const text = `export default {
    factories: { Money: () => 1 }, samples: { email: ['a@b.c', { to: [null] }] }, accept: { 'x-1': 'by design' } };`;
  t.hasStrict(await settingsWith(t, { 'fossick.config.mjs': text }), {
    hasFactories: true,
    hasInvariants: false,
    samples: { email: ['a@b.c', { to: [null] }] },
    accept: { 'x-1': 'by design' },
  });
});

t.test('the config is the nearest one that belongs to the user', async (t) => {
  const cwd = writeTree(t, {
    'package.json': '{"fossick": {"seed": 2}}',
    'packages/plain/package.json': '{}',
    'packages/own/package.json': '{"fossick": {"seed": 3}}',
    'packages/own/src/a.js': '',
    'node_modules/dep/package.json': '{"fossick": {"seed": 4}}',
  });
  const seed = async (target, from = '.') => (await resolveSettings({ cwd: path.join(cwd, from), target })).seed;
  t.equal(await seed('packages/plain'), 2);
  t.equal(await seed('packages/own/src/a.js'), 3);
  t.equal(await seed('.', 'packages/own/src'), 3);
  t.equal(await seed('.', 'packages/plain'), 1);
  t.equal(await seed('dep'), 2);
  t.equal(await seed('node_modules/dep'), 2);
});

t.test('a bad config is refused with its cause and the next step', async (t) => {
  const module = (text) => ({ 'fossick.config.mjs': text });
  for (const [files, message] of [
    [json({ 'max-sequences': 5 }), /unknown key, "max-sequences".\nDid you mean "maxSequences"/],
    [json({ invarients: {} }), /Did you mean "invariants"/],
    [json({ colour: true }), /Use one of: budget, /],
    [json({ strategy: 'mossa' }), /"strategy" in fossick.config.json cannot be "mossa".\nDid you mean "mosa"/],
    [json({ budget: 300 }), /"budget" in .*\n.*with its unit/],
    [json({ minCoverage: 0.8 }), /such as 80/],
    [json({ update: 'no' }), /true or false/],
    [json({ accept: { 'x-1': ' ' } }), /"accept.x-1" in .*\n.*reason/],
    [json({ samples: { email: 'a@b.c' } }), /"samples.email" in .*\n.*list/],
    [json({ factories: { Money: 'make.js' } }), /function/],
    [json({ setup: ['gone.js'] }), /gone.js, which does not exist/],
    [json([]), /must be an object/],
    [{ 'fossick.config.json': '{\n"seed": 1,\n}' }, /cannot be loaded: .*line 3/],
    [module('export default { samples: { when: [new Date()] } };'), /"samples.when.0" .*\n.*factories/],
    [module('const a = []; a.push(a); export default { samples: { a } };'), /plain JSON data/],
    [module('throw new Error("no");'), /fossick.config.mjs cannot be loaded: no\n/],
    [module('export const config = {};'), /unknown key, "config"/],
    [{ ...json({}), ...module('') }, /more than one fossick config/],
  ]) {
    await t.rejects(settingsWith(t, files), refusal(message), String(message));
  }
});

t.test('bad options are refused', async (t) => {
  const cwd = writeTree(t, { 'package.json': '{}' });
  for (const options of [
    { budget: 20 },
    { budget: '9999h' },
    { seed: 1.5 },
    { seed: '' },
    { jobs: 0 },
    { minCoverage: 101 },
    { changed: '--output=x' },
    { out: '' },
    { failOn: ['bugs'] },
    { sed: 1 },
    { config: 'gone.json' },
  ]) {
    await t.rejects(resolveSettings({ cwd, ...options }), refusal(Object.keys(options)[0]), JSON.stringify(options));
  }
});
