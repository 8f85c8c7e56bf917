import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { setting } from '../../../engine/model/variables.js';
import { sequenceSchema } from '../../../runs/stored/model-schema.js';
import { generate, MODULES, node } from '../../end-to-end/command.js';
import { writeTree } from '../../support/file-tree.js';
import { suiteFor } from '../../support/generated.js';

const SOURCE = `exports.author = () => process.env.USER || 'anonymous';
exports.tier = () => (process.env.PLAN === 'enterprise' && process.env.REGION?.startsWith('eu-') ? 'gold' : 'plain');
exports.port = () => {
  const port = Number(process.env.PORT ?? 3000);
  if (port > 65535) throw new RangeError('No such port');
  return port;
};
exports.double = (number) => (process.env.UNUSED, number * 2);
exports.options = () => (process.env.NODE_OPTIONS ? 'some' : 'none');`;

for (const sandbox of ['process', 'vm2']) {
  t.test(`variables that a call reads become its inputs, in the ${sandbox} sandbox`, async (t) => {
    const { root, text, passes } = await suiteFor(t, SOURCE, { sandbox });
    t.match(text, /returns 'ann' when USER is 'ann'.*\n\s+process\.env\.USER = 'ann';/);
    t.match(text, "author(), 'anonymous'");
    t.match(text, "process.env.PLAN = 'enterprise';");
    t.match(text, "tier(), 'gold'");
    t.match(text, 'No such port');
    t.notMatch(text, /UNUSED|NODE_OPTIONS/);
    t.ok(passes());

    writeFileSync(path.join(root, 'index.js'), SOURCE.replace('enterprise', 'business'));
    t.notOk(passes(), 'the suite notices a change behind a variable');
  });
}

t.test('a variable of import.meta.env is set under vitest, and the stored tests are read back', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'web', type: 'module', scripts: { test: 'vitest' }, devDependencies: { vitest: '*' } },
    'index.js': `export const api = () => (import.meta.env.VITE_API_URL ? import.meta.env.VITE_API_URL : '/api');
      // Vitest gives a copy here, which no test can change.
      const { env } = import.meta;
      export const title = () => env.VITE_TITLE || 'untitled';`,
  });
  symlinkSync(MODULES, path.join(root, 'node_modules'), 'junction');
  const { text } = await generate(root);
  t.match(text, "process.env.VITE_API_URL = 'https://example.com';");
  t.notMatch(text, 'VITE_TITLE');
  const { status, output } = node(root, [path.join(MODULES, 'vitest/vitest.mjs'), 'run']);
  t.equal(status, 0, 'it passes', { output });
  t.equal((await generate(root)).text, text);
});

t.test('a stored test cannot set a variable that Node acts on', async (t) => {
  t.ok(sequenceSchema.safeParse([setting('NODE_ENV', 'production')]).success);
  t.notOk(sequenceSchema.safeParse([setting('NODE_OPTIONS', '--inspect')]).success);
});
