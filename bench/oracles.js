// How often the oracles object to a fault that acts only rarely, without seeing the original.
// node bench/oracles.js [--only NAME,…] [--mutants 10] [--sequences 10000] [--seed 1]
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Random } from '../dist/modules/engine/random.js';
import { LawAttack } from '../dist/modules/runs/findings/attack.js';
import { settleFindings } from '../dist/modules/runs/findings/settle.js';
import { startRun } from '../dist/modules/runs/pipeline/1-prepare.js';
import { searchForCoverage } from '../dist/modules/runs/pipeline/2-search.js';
import { Corpus } from '../dist/modules/runs/search/corpus.js';
import { recheckTests } from '../dist/modules/runs/search/recheck.js';
import { recordResults, repeatable } from '../dist/modules/runs/search/record.js';
import { Schedule } from '../dist/modules/runs/search/schedule.js';
import { CORE, checkout, chosen } from './support/packages.js';
import { projectAt } from './support/search.js';

/** A mutant acts rarely if it changes some of the recorded calls, and at most this share of them. */
const RARE = 0.03;

const text = (value) => ({ type: 'string', ...(value && { default: value }) });
const { values } = parseArgs({
  options: { only: text(), mutants: text('10'), sequences: text('10000'), seed: text('1') },
});
const [wanted, sequences, seed] = [values.mutants, values.sequences, values.seed].map(Number);

async function withRun(folder, work) {
  const { project, settings } = await projectAt(folder, { maxSequences: sequences, seed, framework: 'node' });
  const started = await startRun(project, settings);
  return work(started, settings).finally(() => started.workers.stop());
}

async function search({ prepared, workers, opened }) {
  const corpus = new Corpus(prepared.subject.targets, opened.coveredByLoading);
  const schedule = new Schedule(performance.now(), Number.POSITIVE_INFINITY, 0, sequences, {});
  await searchForCoverage(workers, corpus, schedule, { until: 1, atMost: 1, sequences, stopsEarly: false, seeds: [] });
  return { corpus, schedule };
}

/** The test files of what the oracles find. */
async function findingsOf(started, settings, reportDir) {
  const { workers } = started;
  const { corpus, schedule } = await search(started);
  await new LawAttack(workers, corpus, schedule).atLast(1);
  mkdirSync(reportDir, { recursive: true });
  const input = { workers, found: corpus.findings, settings: { ...settings, reportDir } };
  const { reported } = await settleFindings({ ...input, deadline: Number.POSITIVE_INFINITY });
  return reported.map(({ file }) => path.join(reportDir, file));
}

function mutated(source, { start, end, replacement }) {
  const lines = source.split('\n');
  const offsetOf = ({ line, column }) => lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column);
  return source.slice(0, offsetOf(start)) + replacement + source.slice(offsetOf(end));
}

/** Undefined if the mutant does not act rarely. Otherwise, whether a finding on it is one that the original passes. */
async function objects(folder, mutant, tests) {
  const [file, reportDir] = [path.join(folder, mutant.file), path.join(folder, 'report')];
  const original = readFileSync(file, 'utf8');
  writeFileSync(file, mutated(original, mutant));
  const found = await withRun(folder, async (started, settings) => {
    const { size } = await recheckTests(started.workers, tests);
    return size > 0 && size <= Math.max(1, RARE * tests.length) ? findingsOf(started, settings, reportDir) : undefined;
  }).catch((error) => {
    // A mutant that keeps the package from loading is not a rare one.
    if (error.name !== 'InputError') throw error;
  });
  writeFileSync(file, original);
  return found?.some((test) => spawnSync(process.execPath, [test], { timeout: 10_000 }).status === 0);
}

const total = { rare: 0, objected: 0 };
for (const subject of chosen(CORE, values.only)) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'fossick-oracles-'));
  cpSync(checkout(subject), folder, { recursive: true });
  const { mutants, tests } = await withRun(folder, async (started) => {
    const { corpus } = await search(started);
    const recorded = await recordResults(started.workers, [...corpus.essentials(), ...corpus.others()]);
    const tests = await repeatable(
      started.workers,
      recorded.map(({ test }) => test),
    );
    return { mutants: started.prepared.subject.mutants(), tests };
  });
  const verdicts = [];
  for (const mutant of new Random(seed).shuffled(mutants)) {
    if (verdicts.length === wanted) break;
    verdicts.push(...[await objects(folder, mutant, tests)].filter((verdict) => verdict !== undefined));
  }
  rmSync(folder, { recursive: true, force: true });
  const objected = verdicts.filter(Boolean).length;
  console.log(`${subject.name.padEnd(16)} ${objected} of ${verdicts.length}`);
  total.rare += verdicts.length;
  total.objected += objected;
}
console.log(`The oracles object to ${total.objected} of ${total.rare} mutants that act rarely.`);
