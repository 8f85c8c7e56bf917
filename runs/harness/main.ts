// The process that runs tests in their checking form on the untouched subject.
import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { DRIVES } from '../../engine/print/drives.js';
import { receive, send } from '../../sandbox/child/channel.js';
import { loadSubject, type World } from './load.js';
import { type HarnessInput, isFatal } from './protocol.js';
import { blame, runTest, type Test } from './run-test.js';
import { shiftClock } from './shift-clock.js';
import { tiltChance } from './tilt-chance.js';

const { stringify } = JSON;
const input = receive<HarnessInput>();

// Ctrl-C reaches the whole process group, and the parent still needs us to finish what has been found.
process.on('SIGINT', () => {});
process.on('uncaughtException', (error) => blame('uncaught', error));
process.on('unhandledRejection', (error) => blame('uncaught', error));
const support = { exports: {} as World };
const around = { require: createRequire(input.file), module: support, __filename: input.file, __dirname: '' };
compileFunction(input.support, Object.keys(around))(...Object.values(around));
const world = support.exports;
if (input.clockShiftMs !== 0) shiftClock(input.clockShiftMs);

const tilt = input.luck && tiltChance(input.luck);

process.chdir(input.root);
const modules = await loadSubject(input, world);
process.chdir(input.cwd);

// Each test is compiled by itself, in the scope of the preamble.
const source = `${input.strict ? "'use strict';" : ''}${input.preamble}\nreturn function () { return eval(arguments[0]); };`;
const evaluate: (code: string) => Test = compileFunction(source, ['require', 'world', '__dirname'])(
  modules.require,
  world,
  path.dirname(input.file),
);

await new Promise((resolve) => setImmediate(resolve));
send('ready ');
for (const code of input.tests) {
  tilt?.();
  const verdict = await runTest(
    () => world.guard((test: Test) => ({ test }))(evaluate(code)).test,
    modules,
    code.includes(DRIVES),
  );
  send(`value ${stringify(verdict)}`);
  if (isFatal(verdict)) break;
}
process.exit(0);
