import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import t from 'tap';
import { contentsOf, generate, MODULES, node } from '../end-to-end/command.js';
import { linkTo, writeTree } from '../support/file-tree.js';
import { bin, RUNNERS } from './runner-arguments.js';

/** Harmless as recorded. `later` is what the code gains after the suite has been written. */
function subject(format, later = '') {
  const names = ['fs', 'os', 'net', 'child_process'];
  const imports = names.map((name) =>
    format === 'module' ? `import ${name} from 'node:${name}';` : `const ${name} = require('node:${name}');`,
  );
  return `${imports.join('\n')}
const { rmSync } = fs;
const account = process.env.ACCOUNT ?? 'nobody';
const saved = fs.existsSync('.env') ? fs.readFileSync('.env', 'utf8') : 'nothing';
const quietly = (action) => { try { Promise.resolve(action()).catch(() => {}); } catch {} };
function describe() { ${later} return [account, saved, process.env['SHELL_' + 'ONLY'] ?? 'unset'].join(); }
function save(file) { fs.writeFileSync(file, 'saved'); return fs.readFileSync(file, 'utf8'); }
${format === 'module' ? 'export' : 'module.exports ='} { describe, save };`;
}

const kinds = Object.keys(RUNNERS).flatMap((runner) =>
  (runner === 'vitest' ? ['module'] : ['commonjs', 'module']).map((format) => [runner, format]),
);

for (const [runner, format] of kinds) {
  t.test(`a suite for ${runner} (${format}) carries its world`, async (t) => {
    const root = writeTree(t, {
      'package.json': { name: 'shop', main: 'index.js', type: format },
      'index.js': subject(format),
      '.env': 'PASSWORD=planted',
      'kept/photo': 'kept',
      node_modules: linkTo(MODULES),
    });
    const { report, text } = await generate(root, { sequences: 150, args: ['--framework', runner] });
    t.match(text, "'saved'", 'writing in the temporary folder is tested');
    const run = () =>
      node(root, [...RUNNERS[runner], report.suite.files[0].path], { ACCOUNT: 'planted', SHELL_ONLY: 'planted' });
    const passing = run();
    t.equal(passing.status, 0, passing.output);

    let connections = 0;
    const server = net.createServer((socket) => socket.destroy(void connections++));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    t.teardown(() => server.close());
    const { port } = server.address();
    const kept = JSON.stringify(path.join(root, 'kept'));
    const later = `
      quietly(() => rmSync(${kept}, { recursive: true }));
      quietly(() => fs.promises.writeFile(${kept} + '/photo', 'lost'));
      quietly(() => fs.closeSync(fs.openSync(${kept} + '/photo', 'w')));
      quietly(() => fs.mkdtempSync(${kept} + '/new'));
      quietly(() => fetch('http://127.0.0.1:${port}/?key=planted'));
      quietly(() => net.connect(${port}, '127.0.0.1'));
      quietly(() => child_process.execSync('rm photo', { cwd: ${kept} }));
      setTimeout(() => quietly(() => rmSync(${kept}, { recursive: true })), 30);
      process.on('exit', () => quietly(() => rmSync(${kept}, { recursive: true })));`;
    writeFileSync(path.join(root, 'index.js'), subject(format, later));
    const { status, output } = run();
    await new Promise((resolve) => setTimeout(resolve, 20));
    t.not(status, 0, 'a caught refusal fails the test');
    const flat = output.replace(/\s+/g, ' ');
    for (const what of ['rmSync', 'writeFile', 'openSync', `fetch 127.0.0.1:${port}`, 'execSync rm'])
      t.match(flat, what);
    t.strictSame(contentsOf(path.join(root, 'kept')), { photo: 'kept' });
    t.equal(connections, 0);
  });
}

for (const format of ['commonjs', 'module']) {
  t.test(`under mocha the user's own tests keep the real world, whichever loads first (${format})`, async (t) => {
    const own = `${format === 'module' ? "import { describe } from './index.js';" : "const { describe } = require('./index.js');"}
      it('sees the shell', () => { if (describe() !== 'ann,nothing,set') throw new Error(describe()); });`;
    const root = writeTree(t, {
      'package.json': { name: 'shop', main: 'index.js', type: format },
      'index.js': subject(format),
      'own.js': own,
      node_modules: linkTo(MODULES),
    });
    const { report } = await generate(root, { sequences: 100, args: ['--framework', 'mocha'] });
    const files = ['own.js', report.suite.files[0].path];
    for (const order of [files, files.toReversed()]) {
      const { status, output } = node(root, [...RUNNERS.mocha, ...order], { ACCOUNT: 'ann', SHELL_ONLY: 'set' });
      t.equal(status, 0, output);
    }
  });
}

t.test('a pure subject gets no support file, until it gains a way out', async (t) => {
  const double = 'exports.double = (n) => (n > 9 ? 0 : 2 * n);';
  const root = writeTree(t, { 'package.json': { name: 'shop', main: 'index.js' }, 'index.js': double });
  await generate(root, { sequences: 100 });
  t.strictSame(readdirSync(path.join(root, 'generated')), ['.fossick-manifest', 'shop.test.js']);

  writeFileSync(path.join(root, 'index.js'), `if (process.env.STRICT) throw new Error('strict');\n${double}`);
  const { report } = await generate(root, { sequences: 100 });
  t.equal(node(root, [report.suite.files[0].path], { STRICT: '1' }).status, 0);
});

for (const runner of ['node', 'tap', 'jest', 'vitest']) {
  t.test(`a suite that the first release wrote for ${runner} is made safe, and keeps its edits`, async (t) => {
    const fixture = new URL(`../fixtures/suite-format-1/${runner}`, import.meta.url).pathname;
    const root = writeTree(t, { ...contentsOf(fixture), node_modules: linkTo(MODULES), 'kept/photo': 'kept' });
    const file = path.join(root, 'generated/shop.test.js');
    const call = runner === 'tap' ? 't.test' : 'test';
    const edited = readFileSync(file, 'utf8').replace(/(\n {2}(it|t\.test)\(.*\n)/, '$1    // Checked by us.\n');
    writeFileSync(file, runner === 'jest' ? `${edited}\n${call}('is our own', () => {});\n` : edited);

    const { stderr } = await generate(root, { sequences: 100, args: ['--framework', runner] });
    t.equal(stderr.includes('"is our own" in shop.test.js runs with your real environment'), runner === 'jest');
    t.match(readFileSync(file, 'utf8'), '// Checked by us.');
    t.notMatch(Object.keys(contentsOf(path.join(root, 'generated'))).join(), 'fossick-environment');
    const { status, output } = node(root, [...RUNNERS[runner], file], { UPLOADS: path.join(root, 'kept') });
    t.equal(status, 0, output);
    t.strictSame(contentsOf(path.join(root, 'kept')), { photo: 'kept' });
  });
}

t.test('a call that finds nothing in a folder of the package gets no test', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'shop', main: 'index.js' },
    'index.js': `const fs = require('node:fs');
      const logs = () => fs.readdirSync(__dirname + '/logs').filter((name) => name.endsWith('.log'));
      exports.prune = () => logs().map((name) => fs.rmSync(__dirname + '/logs/' + name));
      exports.one = () => 1;`,
    'logs/.gitkeep': '',
  });
  const { text } = await generate(root, { sequences: 50 });
  t.match(text, 'one()');
  t.notMatch(text, 'prune');
});

for (const [runner, type, args] of [
  ['node', 'commonjs', ['--import=tsx', '--test']],
  ['mocha', 'module', ['--import=tsx', ...RUNNERS.mocha]],
  ['vitest', 'module', RUNNERS.vitest],
]) {
  t.test(`TypeScript tests for ${runner} use the support file, and pass the type checker`, async (t) => {
    const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', skipLibCheck: true, types: ['node'] };
    const root = writeTree(t, {
      'package.json': { name: 'shop', main: 'index.ts', type },
      'tsconfig.json': { compilerOptions },
      'mocha.d.ts': "declare module 'mocha' { export const describe: Function, it: Function; }",
      'index.ts': "const account = process.env.ACCOUNT ?? 'nobody';\nexport const owner = (): string => account;",
      node_modules: linkTo(MODULES),
    });
    const { report } = await generate(root, { sequences: 50, args: ['--framework', runner] });
    const run = node(root, [...args, report.suite.files[0].path], { ACCOUNT: 'planted', TMPDIR: writeTree(t, {}) });
    t.equal(run.status, 0, run.output);
    t.strictSame(node(root, [bin('typescript/bin/tsc')]), { status: 0, output: '' });
  });
}
