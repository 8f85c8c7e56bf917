import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { writeTree } from '../support/file-tree.js';
import { failuresOf, generate } from './command.js';

/** Generates a suite for `code`, which must pass, and must fail after each edit. */
async function suiteNoticing(t, code, edits, { type = 'commonjs', sequences = 400, files } = {}) {
  const root = writeTree(t, {
    'package.json': { name: 'subject', type, main: 'index.js' },
    'index.js': code,
    ...files,
  });
  const { report, text } = await generate(root, { sequences });
  t.same(failuresOf(root, report), []);
  const file = path.join(root, 'index.js');
  const right = readFileSync(file, 'utf8');
  for (const [from, to] of edits) {
    writeFileSync(file, right.replace(from, to));
    t.not(failuresOf(root, report).length, 0, `notices ${from} → ${to}`);
  }
  return { root, report, text };
}

t.test('middleware is called with a request, a response and next', async (t) => {
  const code = `exports.onlyAdmins = (req, res, next) => {
    if (req.user.role !== 'admin') return res.status(403).json({ error: 'Not for you' });
    next();
  };`;
  const edits = [
    ['403', '401'],
    ['Not for you', 'No'],
    ['next();', ''],
  ];
  const { report } = await suiteNoticing(t, code, edits);
  t.same(report.findings, []);
});

t.test('a program whose output is parsed prints JSON with the fields that are read', async (t) => {
  const code = `const { execFileSync } = require('node:child_process');
    exports.statusOf = (name) => {
      const { state } = JSON.parse(execFileSync('inspect', [name], { encoding: 'utf8' }));
      return state === 'running' ? 'up' : 'down';
    };`;
  const edits = [
    ["'up'", "'on'"],
    ["'down'", "'off'"],
  ];
  await suiteNoticing(t, code, edits);
});

t.test('a module that awaits a file as it loads, and looks for one outside, gets tests', async (t) => {
  const code = `import { existsSync } from 'node:fs';
    import { readFile } from 'node:fs/promises';
    const { unit } = JSON.parse(await readFile(new URL('./units.json', import.meta.url), 'utf8'));
    existsSync('/.absent-marker');
    export const label = (count) => count + ' ' + unit;`;
  const files = { 'units.json': { unit: 'kg' } };
  await suiteNoticing(t, code, [["' '", "'-'"]], { type: 'module', sequences: 50, files });
});

t.test('a result that holds the place of the checkout is tested without naming it', async (t) => {
  const code = `const { join } = require('node:path');
    exports.templateOf = (name) => ({ name, file: join(__dirname, 'templates', String(name)) });
    exports.echo = (value) => (typeof value === 'string' && value.includes('templates') ? 'template' : 'other');`;
  const { root, text } = await suiteNoticing(t, code, [['{ name,', '{']]);
  t.notMatch(text, path.basename(root));
});

t.test('an optional import through a file is no obstacle', async (t) => {
  const code = `try { require('./package.json/package.json'); } catch {}
    exports.twice = (count) => count * 2;`;
  await suiteNoticing(t, code, [['* 2', '* 3']], { sequences: 30 });
});

t.test('a double has only the methods that are called', async (t) => {
  const code = `exports.find = async (model, options) => {
    let query = model.find();
    if (options.sort) query = query.sort(options.sort);
    if (options.skip) query = query.skip(options.skip);
    return query.exec();
  };`;
  const { text } = await suiteNoticing(t, code, [['query.skip(options.skip)', 'query']]);
  t.notMatch(text, /callsOf\((sort|skip)\), \[\]\)/);
});

t.test('an assertion with a message refuses an input, as a throw does', async (t) => {
  const code = `const assert = require('node:assert');
    exports.shout = (text) => { assert(typeof text === 'string', 'Give a text'); return text.toUpperCase(); };`;
  const { report } = await suiteNoticing(t, code, [['Give a text', 'No']], { sequences: 100 });
  t.same(report.findings, []);
});

t.test('the loss of a change of case is noticed', async (t) => {
  const code = 'exports.keyOf = (email) => ({ key: email.toLowerCase() });';
  await suiteNoticing(t, code, [['.toLowerCase()', '']], { sequences: 1000 });
});
