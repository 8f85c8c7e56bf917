import { readdirSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import t from 'tap';
import { linkTo, writeTree } from '../support/file-tree.js';
import { failuresOf, generate, MODULES, node, start } from './command.js';

const reasons = (report) => Object.fromEntries(report.untested.map(({ operation, reason }) => [operation, reason]));

t.test('a server is tested through its modules, and what is in the way is named', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'service', main: 'server.js' },
    'server.js': `
      const app = {};
      if (require.main === module) app.listen(0, '127.0.0.1');
      exports.stop = () => 'stopped';`,
    'db.js': `exports.ready = true; process.exit(1);`,
    'orders.js': `require('./db.js'); exports.count = () => 1;`,
    'price.js': `
      function unused() { return 1; }
      function audited(n) {
        return n + 1;
      }
      exports.price = function price(n) {
        if (process.argv[2] === 'audit') {
          return audited(n);
        }
        return n * 2;
      };`,
  });
  const { report, text } = await generate(root);
  t.match(text, /price\(/);
  t.strictSame(Object.entries(reasons(report)), [
    ['audited (price.js:3)', "not exported, and price calls it only when process.argv[2] === 'audit'"],
    ['unused (price.js:2)', 'not exported, and no call of it was found'],
  ]);
  t.same(report.loadFailures.at(-1).chain, ['orders.js', 'db.js']);
  t.equal(report.coverage.files['db.js'].statements.covered, 0, 'no test imports it');
  t.same(failuresOf(root, report), []);
});

t.test("a tool's logic is tested behind its I/O, even if a late dependency patches Node", async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'tool', main: 'lib/index.js', bin: 'cli.js', files: ['lib'] },
    'node_modules/auth/index.js': `require('http').request = () => {};`,
    'lib/index.js': `
      const http = require('http');
      exports.create = (port) => ({ port, ready: http.createServer().listening });
      exports.start = () => { require('auth'); http.createServer().listen(0, '127.0.0.1'); return require('./size.js')(1); };`,
    'lib/size.js': `module.exports = (bytes) => (bytes > 1024 ? 'large' : 'small');`,
  });
  const { report, text } = await generate(root, { sequences: 200 });
  t.match(text, /returns 'large'/);
  t.match(text, /tool\.create\(/, 'a server that does not listen is harmless');
  t.notMatch(text, /tool\.start\(/);
  t.same(failuresOf(root, report), []);
});

t.test('a run that writes no test still says which modules did not load, and what to do', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'service' },
    'config.js': `exports.url = ''; throw new Error('Missing DATABASE_URL');`,
    'orders.js': `require('./config.js'); exports.count = () => 1;`,
    'stop.js': 'exports.stop = () => process.abort();',
  });
  for (const target of ['.', '{config,orders}.js']) {
    const { status, stderr } = await start(root, [target, '--jobs', '1', '--max-sequences', '20']).ended;
    t.equal(status, 2);
    t.match(stderr, /2 modules did not load.*orders\.js → config\.js: .*"env": \{"DATABASE_URL"/s);
  }
});

t.test('a TypeScript application gets typed inputs and partial stand-ins, and React is skipped', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'web', type: 'module' },
    'tsconfig.json': {
      compilerOptions: { strict: true, module: 'NodeNext', jsx: 'react', types: ['node'], skipLibCheck: true },
    },
    'node_modules/@types': linkTo(path.join(MODULES, '@types')),
    'node_modules/react/package.json': { name: 'react' },
    'node_modules/react/index.js': 'exports.useState = exports.createElement = () => null.dispatcher;',
    'node_modules/react/index.d.ts':
      'export function useState(value: number): number; export function createElement(): null',
    'src/card.tsx': `
      import * as React from 'react';
      export const useCount = () => React.useState(0);
      export const Card = () => <Label />;
      const Label = () => null;
      export const label = ({ title }: { id: number; title: string }) => title.toUpperCase();`,
    'src/guard.ts': `
      import type { IncomingMessage } from 'node:http';
      export const isPost = (request: IncomingMessage) => (request.method === 'POST' ? 'yes' : 'no');
      export class Body { name!: string }
      export interface Mailer { send(to: string): Promise<boolean>; close(): void }
      export const greet = async (mailer: Mailer, { name }: Body) => ((await mailer.send(name)) ? name : 'nobody');`,
  });
  const { report, text } = await generate(root);
  t.match(reasons(report), { Card: /React component/, useCount: /React hook/ });
  t.same(report.findings, []);
  t.match(text, /label\(\{ id: \d+, title: '[\w ]+' \}\)/);
  t.match(text, /, \{ name: '[\w ]*' \}\)/, 'a class of bare data is written as a literal, with no cast');
  t.match(text, /isPost\(\{ method: 'POST' \} as never\)/);
  const entryPoints = report.suite.files.map((file) => file.path);
  buildSync({ absWorkingDir: root, entryPoints, bundle: true, platform: 'node', format: 'esm', outdir: 'built' });
  t.match(node(root, ['--test', ...readdirSync(path.join(root, 'built')).map((name) => `built/${name}`)]), {
    status: 0,
  });
});

t.test("the typings of a tool's main export do not describe its other modules", async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'tool', bin: 'cli.js', main: 'lib/index.js' },
    'cli.js': "require('./lib');",
    'lib/index.js': "require('node:fs'); module.exports = (settings) => settings.script;",
    'node_modules/@types/tool/index.d.ts':
      'declare function tool(settings: { script: string }): string; export = tool;',
    'lib/shout.js': 'module.exports = (text) => text.toUpperCase();',
  });
  const { report, text } = await generate(root, { sequences: 600 });
  t.match(text, /shout\('[^']*[a-z][^']*'\), '[^'a-z]+'/);
  t.same(report.findings, []);
});
