import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { generate } from '../../runs/index.js';
import { writeTree } from '../support/file-tree.js';

/** Generates a suite, which must pass, and must fail after each edit of the first file. */
async function suiteNoticing(t, manifest, files, edits, maxSequences) {
  const root = writeTree(t, { 'package.json': { name: 'subject', ...manifest }, ...files });
  const { packages } = await generate({ cwd: root, jobs: 1, maxSequences, framework: 'node', out: 'generated' });
  const [{ report }] = packages;
  const tests = report.suite.files.map((file) => path.join(root, file.path));
  const passes = () => tests.every((file) => spawnSync(process.execPath, [file], { env: {} }).status === 0);
  t.ok(passes());
  const [[name, code]] = Object.entries(files);
  for (const [from, to] of edits) {
    writeFileSync(path.join(root, name), code.replace(from, to));
    t.notOk(passes(), `notices ${from} → ${to}`);
  }
  return { report, text: tests.map((file) => readFileSync(file, 'utf8')).join('\n') };
}

t.test(
  'a server that listens as it loads is sent requests, and an engine error behind a 500 is a finding',
  async (t) => {
    const server = `const http = require('node:http');
    http.createServer((request, response) => {
      const send = (status, text) => { response.statusCode = status; response.end(text); };
      if (request.method === 'DELETE') {
        try { return send(200, request.headers['x-name'].trim()); } catch (error) { return send(500, error.message); }
      }
      if (request.url !== '/health') return send(404, 'No such page');
      return request.headers['x-role'] === 'admin' ? send(200, 'Fine') : send(403, 'Not for you');
    }).listen(8123);`;
    const edits = [
      ['404', '400'],
      ["=== 'admin'", "!== 'guest'"],
      ['Fine', 'Bad'],
    ];
    const manifest = { scripts: { start: 'node server.js' } };
    const { report, text } = await suiteNoticing(t, manifest, { 'server.js': server }, edits, 800);
    t.match(text, /await world\.server\(\)/);
    t.match(report.findings, [{ kind: 'internal error', operation: 'DELETE /*' }]);
  },
);

t.test('handlers get the headers, query, body and parameters that they read', async (t) => {
  const handlers = `export async function handler(event) {
      const { id } = event.pathParameters;
      return id ? { statusCode: 200, body: JSON.stringify({ id }) } : { statusCode: 400, body: 'No id' };
    }
    export async function POST(request) {
      if (request.headers.get('x-role') !== 'admin') return new Response(null, { status: 403 });
      if (new URL(request.url).searchParams.get('dry') === 'yes') return new Response('Skipped');
      const { size } = await request.json();
      return Response.json(size === 'xl' ? 'parcel' : 'letter', { status: 202 });
    }`;
  const edits = [
    ['{ id })', '{})'],
    ['403', '401'],
    ['Skipped', 'Done'],
    ["'xl'", "'l'"],
  ];
  await suiteNoticing(t, { type: 'module', main: 'handlers.js' }, { 'handlers.js': handlers }, edits, 800);
});

t.test('what a call prints and exits with is asserted', async (t) => {
  const code = `exports.check = (branch) => {
    if (branch === 'main') { console.error('Not on main'); process.exit(3); }
    if (branch === 'old') process.exitCode = 4;
    process.stdout.write('\\u001b[32mok\\u001b[39m');
  };`;
  const edits = [
    ['exit(3)', 'exit(0)'],
    ['Not on', 'On'],
    ['= 4', '= 5'],
    ['mok', 'mno'],
  ];
  const { text } = await suiteNoticing(t, { main: 'index.js' }, { 'index.js': code }, edits, 300);
  t.match(text, "assert.strictEqual(output.stdout, 'ok')");
});

t.test('a script that is an ES module is run with arguments', async (t) => {
  const cli = `#!/usr/bin/env node
    import { parseArgs } from 'node:util';
    const { values, positionals: [name] } = parseArgs({ allowPositionals: true, options: { 'dry-run': { type: 'boolean' } } });
    if (!name) { console.error('Usage: greet NAME'); process.exit(2); }
    console.log(values['dry-run'] ? 'Would greet' : 'Hello ' + name);`;
  const edits = [
    ['exit(2)', 'exit(0)'],
    ['Would', 'Will'],
    ['Hello', 'Bye'],
  ];
  await suiteNoticing(t, { type: 'module', bin: { greet: 'cli.js' } }, { 'cli.js': cli }, edits, 400);
});

t.test('a CommonJS script is the main module, reads its input and files, and may exit from a callback', async (t) => {
  const cli = `const fs = require('node:fs');
    async function main([file]) {
      const text = file ? await fs.promises.readFile(file, 'utf8') : fs.readFileSync(0, 'utf8');
      console.log(file ? 'file' : 'input', text.length);
    }
    if (require.main === module) main(process.argv.slice(2)).catch(() => { console.error('Cannot read'); process.exit(1); });`;
  const edits = [
    ["'file' :", "'path' :"],
    [": 'input'", ": 'pipe'"],
    ['exit(1)', 'exit(7)'],
  ];
  await suiteNoticing(t, { bin: 'cli.js' }, { 'cli.js': cli }, edits, 300);
});
