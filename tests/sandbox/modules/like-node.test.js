// Each case is loaded by Node and by the linker, plain and instrumented, and must export the same `result`.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { link } from '../../support/linked.js';

const CASES = {
  'live bindings, through re-exports too': {
    'main.js': `import { count, add } from './again.js'; import * as all from './again.js';
      const before = count; add(); export const result = [before, count, all.count, { count }];`,
    'again.js': `import { add } from './count.js'; export { add }; export * from './count.js';`,
    'count.js': 'export let count = 0; export function add() { count++; }',
  },
  'a module that is compiled from a text': {
    'main.js': `import made from './make.cjs'; export const result = made;`,
    'make.cjs': `const made = new (require('module'))('made'); made._compile('exports.sum = 1 + 2', __filename);
      module.exports = made.exports;`,
  },
  'a name that is resolved from another folder': {
    'main.js': `import found from './find.cjs'; export const result = found.endsWith('inner/it.cjs');`,
    'find.cjs': `const Module = require('module'); const folder = __dirname + '/inner';
      module.exports = Module._resolveFilename('./it.cjs', { id: folder + '/noop.js', filename: folder + '/noop.js', paths: Module._nodeModulePaths(folder) });`,
    'inner/it.cjs': '',
  },
  'a cycle finds hoisted functions, and constants not yet': {
    'main.js': `import { seen } from './b.js'; import { name } from './name.js';
      export function early() { return name(); } export const late = 1; export const result = seen;`,
    'b.js': `import { early, late } from './main.js'; export const seen = [early()];
      try { late } catch (error) { seen.push(error.name) }`,
    'name.js': `export function name() { return 'hoisted'; }`,
  },
  'imports in every position': {
    'main.js': `import { Box, tag, self, space } from './lib.js'
      const shadow = (Box) => Box
      class Sub extends Box {}
      self()
      export const result = [new Box(1).x, new space.Box(2).x, new Sub(3).x, new Box().x, tag\`a\`, self(), self?.(), shadow(4), typeof tag, this]`,
    'lib.js': `export class Box { constructor(x) { this.x = x } } export const space = { Box }, tag = (parts) => parts[0];
      export function self() { return this }`,
  },
  'default exports': {
    'main.js': `import a from './a.js'; import b from './b.js'; import c from './c.js'; import d from './d.js';
      import e from './e.js'; import f from './f.js';
      export const result = [a.name, b.name, c.name, d, e.name, f];`,
    'a.js': 'export default async function /* ( */ () {}',
    'b.js': 'export default class {}\n[1].map(String)',
    'c.js': 'export default (() => {});',
    'd.js': `import a from './a.js';export default a.length`,
    'e.js': 'export default function named(named) {}',
    'f.js': 'export/**/default(1, 2)// end',
  },
  namespaces: {
    'main.js': `import * as all from './all.js'; import { 'odd name' as odd } from './all.js';
      export const result = [Object.keys(all), all.inner.x, odd, String(all[Symbol.toStringTag]), all.me.y];`,
    'all.js': `export * from './x.js'; export * as inner from './x.js'; export * as me from './all.js';
      export const { y, z: [z] } = { y: 2, z: [3] }; export { y as 'odd name' };`,
    'x.js': `export * from './all.js'; export const x = 1, y = 'hidden'; export default 0;`,
  },
  'top-level await keeps the order': {
    'main.js': `import { log } from './log.js'; import './slow.js'; import './quick.js';
      const { value } = await import('./' + 'late.js'); export const result = [...log, value];`,
    'log.js': 'export const log = [];',
    'slow.js': `import { log } from './log.js'; for await (const step of ['slow']) log.push(step);`,
    'quick.js': `import { log } from './log.js'; log.push('quick');`,
    'late.js': `export const value = await Promise.resolve('late');`,
  },
  'CommonJS seen from a module': {
    'main.js': `import whole, { named } from './a.cjs'; import * as all from './a.cjs'; import { join } from 'node:path';
      import { createRequire } from 'module'; export * from './a.cjs';
      export const result = [whole.default, named, all.default === whole, join('a'), createRequire(import.meta.url)('./a.cjs') === whole, typeof require];`,
    'a.cjs': `Object.defineProperty(exports, '__esModule', { value: true }); exports.default = 1; exports.named = 2;`,
  },
  'CommonJS cycles, retries and surroundings': {
    'main.js': `export { result } from './a.cjs';`,
    'a.cjs': `#!/usr/bin/env node\r\nexports.early = 1; const codes = [];
      try { require('absent') } catch (error) { codes.push(error.code) }
      for (const _ of [1, 2]) try { require('./fails.cjs') } catch (error) { codes.push(error.message) }
      exports.result = [require('./b.cjs'), codes, require.main === module, this === exports, __filename, require.resolve('./b.cjs')];
      return;`,
    'b.cjs': `\uFEFFmodule.exports = { ...require('./a.cjs'), ...require('./data') };`,
    'data.json': '\uFEFF{"data": true}',
    'fails.cjs': `const a = require('./a.cjs'); throw new Error('try ' + (a.early += 1));`,
  },
  'exports, imports, self-reference and links': {
    'package.json': `\uFEFF${JSON.stringify({ name: 'me', type: 'module', exports: { './x': './x.js' }, imports: { '#y': './é #y.js' } }).replace('é #y', 'é y')}`,
    'main.js': `import x from 'me/x'; import y from '#y'; import dual from 'dual'; import linked from 'linked';
      import required from './r.cjs'; export const result = [x, y, dual, required, linked, import.meta.url];`,
    'x.js': `export default 'x'`,
    'é y.js': `export default 'y'`,
    'r.cjs': `module.exports = [require('dual'), require('./c#'), require('./why?/index.cjs')]`,
    'c#/index.json': '1',
    'why?/index.cjs': 'module.exports = 2',
    'node_modules/dual/package.json': { exports: { browser: './no.js', import: './a.mjs', default: './a.js' } },
    'node_modules/dual/a.mjs': `export default 'import'`,
    'node_modules/dual/a.js': `module.exports = 'require'`,
    'node_modules/linked': linkTo('../vendor/linked'),
    'vendor/linked/package.json': { main: 'lib' },
    'vendor/linked/lib/index.js': 'module.exports = __dirname',
  },
};

for (const [title, files] of Object.entries(CASES)) {
  t.test(title, async (t) => {
    const root = writeTree(t, { 'package.json': { type: 'module' }, ...files });
    const { result } = await import(pathToFileURL(path.join(root, 'main.js')));
    for (const build of ['plain', 'coverage']) {
      const { exports, failures } = await link(root, ['main.js'], { build });
      t.strictSame(failures, [], build);
      t.strictSame(exports.get('main.js')?.result, result, build);
    }
  });
}
