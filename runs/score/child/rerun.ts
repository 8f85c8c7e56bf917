// The main file of a process that runs one of our own test files against many mutants, with fresh modules for each.
import { readFileSync, writeSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isInside, isInstalled } from '../../../sandbox/paths.js';
import { createProbes } from '../../../sandbox/probes/probes.js';
import { ANSWERS } from '../../runners/answers.js';
import { collectTests } from './collector.js';
import { compileOnce } from './compile-once.js';
import { type Answer, type Rerun, RUNTIME } from './protocol.js';

/** ES modules are never freed, so a process ends after this many, and another takes over. */
const MOST_MUTANTS = 400;

const job: Rerun = JSON.parse(readFileSync(process.argv[2]!, 'utf8'));
const { probes, runtime } = createProbes(job);
Object.defineProperty(globalThis, RUNTIME, { value: runtime });
const require = createRequire(job.file);
const tests = collectTests();
compileOnce();
const { exit } = process;
const nextTurn = setImmediate;
const answer = (word: Answer) => writeSync(ANSWERS, `${word}\n`);
if (job.format === 'module') register('./fresh-imports.js', import.meta.url, { data: pathToFileURL(job.root).href });

let fail: (reason: unknown) => void = () => {};
// The last means that a test waits for something that can no longer come.
for (const event of ['uncaughtException', 'unhandledRejection', 'beforeExit']) process.on(event, (why) => fail(why));

async function runFile(mutant: number): Promise<void> {
  for (const file of Object.keys(require.cache)) {
    const isOwn = isInside(job.root, file) && !isInstalled(path.relative(job.root, file));
    if (isOwn || path.dirname(file) === path.dirname(job.file)) delete require.cache[file];
  }
  tests.length = 0;
  probes.mutant = mutant;
  probes.reset(job.allowance);
  if (job.format === 'module') await import(`${pathToFileURL(job.file).href}?mutant=${mutant}`);
  else require(job.file);
  for (const test of tests.slice()) await test();
}

async function passes(mutant: number): Promise<boolean> {
  let passed = true;
  await new Promise<void>((end) => {
    fail = () => {
      passed = false;
      end();
    };
    runFile(mutant).then(end, fail);
  });
  // Lets a rejection that nobody handled come to light.
  await new Promise((resume) => nextTurn(resume));
  return passed && tests.length === job.tests;
}

if (await passes(-1)) {
  for (const mutant of job.queue.slice(0, MOST_MUTANTS)) {
    answer('trying');
    answer((await passes(mutant)) ? 'survived' : 'killed');
    // What this mutant has left running must not be held against the next.
    if (process.getActiveResourcesInfo().some((resource) => !/Pipe|TTY|Immediate|MessagePort|CloseReq/.test(resource)))
      break;
  }
}
exit(0);
