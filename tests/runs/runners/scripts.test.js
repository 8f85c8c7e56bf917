import t from 'tap';
import { RUNNERS } from '../../../runs/runners/runners.js';
import { testsInTape } from '../../../runs/runners/tap-output.js';
import { startOf } from '../../../runs/runners/test-script.js';
import { isContainable } from '../../../sandbox/contained/programs.js';

const start = (name, scripts) => startOf({ scripts }, RUNNERS[name].isProgram);

t.test('a script gives the runner its arguments, variables and flags for Node', async (t) => {
  const test =
    'lint && cross-env TZ=UTC node --experimental-vm-modules node_modules/jest/bin/jest.js "a b" x/* 2>&1 | tee log';
  t.strictSame(start('jest', { test }), {
    program: 'jest',
    args: ['a b', 'x/*'],
    unquoted: ['x/*'],
    env: { TZ: 'UTC' },
    nodeFlags: ['--experimental-vm-modules'],
  });
});

t.test('scripts that call scripts are followed, and a cycle ends', async (t) => {
  const unit = { 'test:unit': 'mocha -R tap' };
  for (const test of [
    'yarn test:unit',
    "pnpm run '/^test:.*/'",
    'run-p "test:*"',
    'concurrently npm:test:unit',
    'node --run test:unit',
  ])
    t.strictSame(start('mocha', { test, ...unit })?.args, ['-R', 'tap'], test);
  t.strictSame(start('mocha', { test: 'npm run -s test:unit -- lib', ...unit }).args, ['-R', 'tap', 'lib']);
  t.equal(start('tap', { test: 'npm run test:unit', ...unit }), undefined);
  t.equal(start('mocha', { test: 'npm test' }), undefined);
});

t.test('of several starts, one with a glob is taken', async (t) => {
  t.strictSame(start('node', { test: 'node --test all.js && node --test unit/*.js' }).args, ['--test', 'unit/*.js']);
});

t.test("tape's comments name its tests, and a crash is laid to the last", async (t) => {
  const output = 'TAP version 13\n# adds\nok 1 should be equal\n# subtracts\nnot ok 2 should be equal\n# divides\n';
  const verdicts = (text) => testsInTape(text, 'Error: boom').map(({ title, passed }) => `${title} ${passed}`);
  t.strictSame(verdicts(output), ['adds true', 'subtracts false', 'divides false']);
  t.strictSame(verdicts(`${output}ok 3\n\n1..3\n# tests 3\n`), ['adds true', 'subtracts false', 'divides true']);
});

t.test('a contained run may start find only to list files', async (t) => {
  t.ok(isContainable('find', ['.', '-type', 'f', '(', '-iname', '*.js', '-o', '-iname', '*.ts', ')']));
  t.notOk(isContainable('find', ['.', '-iname', '*.js', '-delete']));
});
