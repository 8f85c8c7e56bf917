import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { resultIn } from '../end-to-end/command.js';
import { linkTo, writeTree } from '../support/file-tree.js';
import { installed, nodeFolder } from './installed.js';

const COMMAND = fileURLToPath(new URL('../../dist/runs/cli/main.js', import.meta.url));
export const NEWEST_NODE = '26';

/** A result, an error, a callback, a timer, an object of Node's, and a variable, which calls for the support file. */
export const SHOP = `const price = (grams) => (grams > 100 ? 'parcel' : 'letter');
function checked(count) {
  if (typeof count !== 'number') throw new TypeError('not a count');
  return [count];
}
function greet(name, reply) {
  reply('hi ' + name);
}
const later = () => new Promise((resolve) => setTimeout(() => resolve('done'), 60000));
const parts = (name) => path.parse(name + '.txt');
const region = () => process.env.REGION || 'north';
`;
const NAMES = '{ price, checked, greet, later, parts, region }';
export const CJS = `const path = require('path');\n\n${SHOP}\nmodule.exports = ${NAMES};\n`;
export const ESM = `import path from 'node:path';\n\n${SHOP}\nexport ${NAMES};\n`;
export const TS = ESM.replace('(grams)', '(grams: number)')
  .replace('checked(count)', 'checked(count: unknown)')
  .replace('(name, reply)', '(name: string, reply: (text: string) => void)')
  .replace('(name) =>', '(name: string) =>');

/** A package with `packages` installed, in which the bare command has run. `node` is another version to run all with. */
export function generated(t, { packages = [], test, files, manifest, node }) {
  const devDependencies = Object.fromEntries(packages.map((spec) => spec.split(/(?<=.)@/)));
  const root = writeTree(t, {
    'package.json': { name: 'shop', main: Object.keys(files)[0], scripts: { test }, devDependencies, ...manifest },
    ...files,
    ...(packages.length > 0 && { node_modules: linkTo(installed(packages)) }),
  });
  const PATH = [node && nodeFolder(node), path.join(root, 'node_modules/.bin'), process.env.PATH];
  const env = { PATH: PATH.filter(Boolean).join(path.delimiter), HOME: writeTree(t, {}), NO_COLOR: '1' };
  const sh = (command) => {
    const { status, stdout, stderr } = spawnSync(command, { cwd: root, env, shell: true, encoding: 'utf8' });
    return { passed: status === 0, output: stdout + stderr };
  };
  const passes = (command) => {
    const { passed, output } = sh(command);
    t.ok(passed, `${command} passes`, { output });
    return output;
  };
  const generate = (flags = '') =>
    passes(`node "${COMMAND}" generate --jobs 1 --max-sequences 400 --report-dir report ${flags}`);
  generate();
  return {
    ...resultIn(root),
    root,
    passes,
    generate,
    /** The test script must fail while the first file has this change. */
    notices(from, to) {
      const file = path.join(root, Object.keys(files)[0]);
      const text = readFileSync(file, 'utf8');
      writeFileSync(file, text.replace(from, to));
      t.notOk(sh(test).passed, `${test} notices ${to}`);
      writeFileSync(file, text);
    },
  };
}

/** The runner has confirmed the suite, which passes under the project's script and fails there when the code changes. */
export function holds(t, setUp, edit = ['.txt', '.md']) {
  const project = generated(t, setUp);
  const { confirmed, problems } = project.report.suite;
  t.strictSame({ confirmed, problems }, { confirmed: true, problems: [] });
  project.passes(setUp.test);
  project.notices(...edit);
  return project;
}
