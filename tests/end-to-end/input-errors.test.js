import { readdirSync } from 'node:fs';
import t from 'tap';
import { writeTree } from '../support/file-tree.js';
import { start } from './command.js';

const SOUND = 'exports.double = (n) => n * 2;';
const CASES = [
  ['a missing target', SOUND, ['nowhere.js'], /nowhere\.js/],
  ['a syntax error', 'exports.a = 1;\nexports.b = (;', [], /index\.js:2/],
  ['a module that throws', 'throw new Error("no licence");', [], /index\.js.*no licence/],
  ['a missing dependency', 'module.exports = require("absent-package");', [], /npm install absent-package/],
  ['nothing exported', 'const unused = 1;', [], /index\.js exports no function/],
  ['an unknown flag', SOUND, ['--bugdet', '1s'], /--bugdet.*--budget/s],
  ['a bad value', SOUND, ['--budget', 'soon'], /--budget.*soon/],
  ['a folder that cannot be written', SOUND, ['--out', 'index.js/tests'], /index\.js/],
  ['no test', 'exports.stop = () => process.abort();', ['--report-dir', 'report'], /No test.*stop.*abort/s],
];

for (const [name, source, args, message] of CASES) {
  t.test(name, async (t) => {
    const root = writeTree(t, { 'package.json': { name: 'subject' }, 'index.js': source });
    const { status, stdout, stderr } = await start(root, ['--jobs', '1', '--max-sequences', '20', ...args]).ended;
    t.equal(status, 2);
    t.match(stderr, message);
    t.equal(stderr.match(/^error:/gm).length, 1);
    t.notMatch(stderr, /^\s+at /m);
    t.equal(stdout, '');
    t.same(
      readdirSync(root).filter((file) => !args.includes(file)),
      ['index.js', 'package.json'],
    );
  });
}
