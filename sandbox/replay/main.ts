// The process that runs tests in their checking form on the untouched subject.
import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { receive, send } from '../child/channel.js';
import { loadSubject, type World } from './load.js';
import { isFatal, type Replay } from './protocol.js';
import { blame, runTest, type Test } from './run-test.js';
import { shiftClock } from './shift-clock.js';
import { tiltChance } from './tilt-chance.js';

const { stringify } = JSON;
const replay = receive<Replay>();

// Ctrl-C reaches the whole process group, and the parent still needs us to finish what has been found.
process.on('SIGINT', () => {});
process.on('uncaughtException', () => blame('uncaught'));
process.on('unhandledRejection', () => blame('uncaught'));
const support = { exports: {} as World };
const around = { require: createRequire(replay.file), module: support, __filename: replay.file, __dirname: '' };
compileFunction(replay.support, Object.keys(around))(...Object.values(around));
const world = support.exports;
if (replay.clockShiftMs !== 0) shiftClock(replay.clockShiftMs);

const tilt = replay.luck && tiltChance(replay.luck);

process.chdir(replay.root);
const modules = await loadSubject(replay, world);
process.chdir(replay.cwd);

// Each test is compiled by itself, in the scope of the preamble.
const source = `${replay.strict ? "'use strict';" : ''}${replay.preamble}\nreturn function () { return eval(arguments[0]); };`;
const evaluate: (code: string) => Test = compileFunction(source, ['require', '__dirname'])(
  modules.require,
  path.dirname(replay.file),
);

await new Promise((resolve) => setImmediate(resolve));
send('ready ');
for (const code of replay.tests) {
  tilt?.();
  const verdict = await runTest(() => world.guard((test: Test) => ({ test }))(evaluate(code)).test, modules);
  send(`value ${stringify(verdict)}`);
  if (isFatal(verdict)) break;
}
process.exit(0);
