import { rmSync, writeFileSync } from 'node:fs';
import t from 'tap';
import { contentsOf } from '../end-to-end/command.js';
import { CJS, ESM, generated, holds, TS } from './project.js';

const modules = { manifest: { type: 'module' }, test: 'node --test' };

t.test('Prettier with .editorconfig, then ESLint, and a second run changes nothing', async (t) => {
  const config = `import js from '@eslint/js';
    export default [js.configs.recommended, { rules: { curly: 'error', 'no-magic-numbers': 'error' } }];`;
  const { passes, generate, root, text } = generated(t, {
    ...modules,
    packages: ['prettier@3', 'eslint@9', '@eslint/js@9'],
    files: { 'index.js': ESM, 'eslint.config.js': config, '.editorconfig': '[*]\nindent_style = tab' },
  });
  passes('prettier --check test && eslint test && node --test');
  t.match(text, /^\/\* eslint-disable [\w-]*.*no-magic-numbers/m);
  const before = contentsOf(`${root}/test`);
  generate();
  t.strictSame(contentsOf(`${root}/test`), before);
});

t.test('a fix that Prettier undoes is turned off, and one that makes titles raw is kept', async (t) => {
  const config = `const fixing = (selector, isFine, fixed) => ({
      meta: { fixable: 'code' },
      create: ({ report, sourceCode }) => ({
        [selector]: (node) =>
          isFine(node, sourceCode) || report({ node, message: 'No', fix: (fixer) => fixer.replaceText(node, fixed(node)) }),
      }),
    });
    const rules = {
      raw: fixing('CallExpression[callee.name="it"] > Literal', () => false, ({ value }) => 'String.raw\`' + value + '\`'),
      wrapped: fixing('Identifier.callee[name="describe"]', (node, code) => code.getTokenBefore(node).value === '(', () => '(describe)'),
    };
    export default [{ plugins: { own: { rules } }, rules: { 'own/raw': 'error', 'own/wrapped': 'error' } }];`;
  const { passes, text } = generated(t, {
    ...modules,
    packages: ['prettier@3', 'eslint@9', '@eslint/js@9'],
    files: { 'index.js': ESM, 'eslint.config.js': config, '.prettierrc': '{}' },
  });
  passes('prettier --check test && eslint test && node --test');
  t.match(text, /eslint-disable own\/wrapped.*String\.raw/s);
});

t.test('a linter that a script starts is obeyed, though another package brings it', async (t) => {
  const { passes, generate, root } = generated(t, {
    ...modules,
    packages: ['prettier@3', 'eslint@9', '@eslint/js@9'],
    files: { 'index.js': ESM, 'eslint.config.js': "export default [{ rules: { semi: ['error', 'never'] } }];" },
  });
  const manifest = { name: 'subject', type: 'module', scripts: { test: 'node --test', lint: 'eslint test' } };
  writeFileSync(`${root}/package.json`, JSON.stringify(manifest));
  rmSync(`${root}/test/generated`, { recursive: true });
  generate();
  passes('eslint test && node --test');
});

for (const [tool, lint, more] of [
  ['standard@17', 'standard "test/**/*.{js,cjs}"'],
  ['@biomejs/biome@2', 'biome check test', { 'biome.json': { formatter: { indentStyle: 'tab' } } }],
]) {
  t.test(tool, async (t) => {
    const { passes, report } = generated(t, { ...modules, packages: [tool], files: { 'index.js': ESM, ...more } });
    t.strictSame(report.suite.problems, []);
    passes(`${lint} && node --test`);
  });
}

t.test('an old TypeScript with options of its own checks the tests', async (t) => {
  const compilerOptions = {
    strict: true,
    noUnusedLocals: true,
    module: 'commonjs',
    target: 'es2019',
    noEmit: true,
    skipLibCheck: true,
  };
  holds(t, {
    packages: ['mocha@10', 'ts-node@10', 'typescript@4.9', '@types/mocha@10', '@types/node@18.11'],
    test: 'tsc && mocha -r ts-node/register "test/**/*.test.ts"',
    files: { 'index.ts': TS.replace('import path', 'import * as path'), 'tsconfig.json': { compilerOptions } },
  });
});

const ORIGIN = `const origin = (path) => (typeof window === 'undefined' ? 'server' : window.location.origin + path);`;

t.test('the search sees the jsdom of jest', async (t) => {
  const files = { 'index.js': `${ORIGIN}\n${CJS.replace('{ price,', '{ origin, price,')}` };
  const setUp = { packages: ['jest@29', 'jest-environment-jsdom@29'], test: 'jest --env jsdom', files };
  holds(t, setUp, ['origin + path', 'origin']);
});

t.test('the search sees the happy-dom of vitest', async (t) => {
  const files = { 'index.js': `export ${ORIGIN}` };
  const setUp = { ...modules, packages: ['vitest@1', 'happy-dom@16'], test: 'vitest run --dom', files };
  holds(t, setUp, ['origin + path', 'origin']);
});
