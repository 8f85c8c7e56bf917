import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { Builder } from '../../dist/modules/engine/execute/builder.js';
import { exportAt } from '../../dist/modules/engine/execute/exports.js';
import { propertyKey } from '../../dist/modules/engine/model/operation.js';
import { prepare } from '../../dist/modules/runs/pipeline/prepare/read.js';
import { startJob } from '../../dist/modules/sandbox/supervisor/job.js';
import { projectAt } from './search.js';

const require = createRequire(import.meta.url);

/** An even sample of what the default strategy runs in its first `sequences`. */
export async function sampleOf(folder, sequences) {
  const { project, settings } = await projectAt(folder);
  const { subject, sandbox, setup } = await prepare(project, settings);
  const scratch = mkdtempSync(path.join(os.tmpdir(), 'fossick-bench-'));
  const worker = path.join(scratch, 'worker.js');
  const entryPoints = [fileURLToPath(new URL('sampling-worker.js', import.meta.url))];
  await build({ entryPoints, outfile: worker, bundle: true, format: 'iife', globalName: 'fossick', target: 'es2022' });
  const job = startJob({ subject, build: 'coverage', realm: sandbox.realm, worker });
  const ask = async (task, input) => {
    const reply = await job.call(task, input, 60_000);
    if (!reply.ok) throw new Error(`The search of ${project.name} could not be sampled: ${reply.cause}.`);
    return reply.value;
  };
  try {
    await ask('open', { setup });
    for (let left = sequences; left > 0; )
      left -= (await ask('search', { effort: 1e7, mostSequences: left, finds: [] })).sequences || left;
    return { sample: await ask('sample', {}), modules: project.entries.map(({ module }) => module) };
  } finally {
    await job.stop();
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * Calls a second, when the sample runs again and again on the plain modules, in this process: no probes, no sandbox,
 * nothing chosen or judged. The arguments are built anew for each call, since a call may change them.
 */
export function bareCallsPerSecond(folder, { sample, modules }, ms) {
  const instance = { exports: new Map(modules.map((module) => [module, require(path.join(folder, module))])) };
  const results = [];
  const builder = new Builder({ builtin: require }, instance, results);
  const sequences = sample.map((sequence) =>
    sequence.map((one) => ({ ...one, call: callerOf(one.operation, instance) })),
  );
  // A setting on an export would outlive its sequence here, and change what the others do.
  const kept = sequences.filter((sequence) => sequence.every(({ call }) => call !== undefined));
  let calls = 0;

  function pass() {
    for (const sequence of kept) {
      results.length = 0;
      try {
        for (const { call, receiver, args, repeat = 1 } of sequence) {
          let result;
          for (let i = 0; i < repeat; i++) {
            const built = builder.all(args);
            if (i > 0 && typeof built[0] === 'number') built[0] += i;
            calls++;
            result = call(receiver === undefined ? undefined : results[receiver], built);
          }
          results.push(result);
        }
      } catch {
        // The search's sequences end at a throw too.
      }
    }
  }
  const rate = (duration) => {
    const start = performance.now();
    for (calls = 0; performance.now() - start < duration; ) pass();
    return (1000 * calls) / (performance.now() - start);
  };
  // The first run warms the compiler up.
  rate(ms / 2);
  return rate(ms);
}

/** Undefined for a setting, and for the operations that wait. */
function callerOf(operation, instance) {
  const key = operation.key && propertyKey(operation.key);
  const exported = operation.of && exportAt(instance, operation.of);
  const holder = operation.of?.path.length ? exportAt(instance, operation.of, operation.of.path.length - 1) : undefined;
  return {
    call: (_, args) => Reflect.apply(exported, holder, args),
    construct: (_, args) => Reflect.construct(exported, args),
    read: () => exported,
    method: (receiver, args) => receiver[key](...args),
    get: (receiver) => receiver[key],
    set: (receiver, [value]) => Reflect.set(receiver, key, value),
    invoke: (receiver, args) => receiver(...args),
    iterate: (receiver) => [...receiver],
    value: (_, [value]) => value,
  }[operation.kind];
}
